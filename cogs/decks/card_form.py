"""Showing one card to a manager, and the form in which they change its words and its kind."""

import discord

from bot.decks.files import cards
from bot.decks.markdown import card_text
from bot.decks.model import Prompt, text_of
from bot.i18n import _, ngettext
from bot.ui import inputs, replies
from bot.ui.layout import Field, Select, Text
from cogs.decks import mentions

BOX_LENGTH = 1500
"""What the box holds: more than a card, so that a long text is handed back, and not cut."""
KINDS = PROMPT, ANSWER = "prompt", "answer"
"""In the id of an **Edit** button, the kind that its form opens with."""


def kind_of(card: Prompt | str) -> str:
    return PROMPT if isinstance(card, Prompt) else ANSWER


def shown(card: Prompt | str) -> Text:
    """The card as a quotation, for `ask` to read back, and its kind."""
    if isinstance(card, Prompt):
        kind = ngettext(
            "-# A prompt that takes {count} card", "-# A prompt that takes {count} cards", card.pick
        ).format(count=card.pick)
        kind += f" · [{card.symbol}]" if card.symbol else ""
    elif cards.BLANKS.search(card):
        kind = _("⚠️ An answer, though it has a blank. **Edit** can make it a prompt.")
    else:
        kind = "-# " + _("An answer")
    return Text(f"> {card_text(text_of(card))}\n{kind}")


async def ask(interaction: discord.Interaction, form_id: str, kind: str) -> None:
    """Open the form on the text that the clicked message quotes."""
    text = Field("card", _("The card"), BOX_LENGTH, inputs.quoted(interaction), lines=True)
    kinds = Select("kind", _("Its kind"), {PROMPT: _("A prompt"), ANSWER: _("An answer")}, (kind,))
    await replies.open_form(interaction, _("Edit"), form_id, [text, kinds])


def sent(interaction: discord.Interaction) -> tuple[str, str]:
    """The text and the kind that the form was sent with."""
    fields = inputs.submitted(interaction)
    return fields["card"], fields["kind"]


async def submitted(interaction: discord.Interaction, card: Prompt | str) -> Prompt | str:
    """The card as the form has changed it."""
    typed, kind = sent(interaction)
    codes = await mentions.look_up(interaction.user, [typed])
    return codes.resolved_card(
        cards.reworded(card, codes.resolved(typed), is_prompt=kind == PROMPT)
    )
