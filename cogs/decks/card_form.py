"""Showing one card to a manager, and the form for editing its text and kind (prompt or answer)."""

import discord

from bot.decks.files import cards
from bot.decks.markdown import card_text
from bot.decks.model import Prompt, text_of
from bot.i18n import _, ngettext
from bot.ui import inputs, replies
from bot.ui.layout import Field, Select, Text
from cogs.decks import mentions

BOX_LENGTH = 1500
"""The text box's maximum length.

It is above a card's limit, so that a long text is refused and returned instead of cut off.
"""
KINDS = PROMPT, ANSWER = "prompt", "answer"
"""The two kinds of card, as written in an **Edit** button's id to preselect one in the form."""


def kind_of(card: Prompt | str) -> str:
    return PROMPT if isinstance(card, Prompt) else ANSWER


def shown(card: Prompt | str) -> Text:
    """Return the card's text as a block quote, with a line below that says prompt or answer.

    The edit form is later filled in from this quote.
    """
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
    """Open the edit form, filled in with the card that the clicked message quotes."""
    text = Field("card", _("The card"), BOX_LENGTH, inputs.quoted(interaction), lines=True)
    kinds = Select("kind", _("Its kind"), {PROMPT: _("A prompt"), ANSWER: _("An answer")}, (kind,))
    await replies.open_form(interaction, _("Edit"), form_id, [text, kinds])


def submitted_fields(interaction: discord.Interaction) -> tuple[str, str]:
    """Return the (text, kind) that were submitted in the edit form."""
    fields = inputs.submitted(interaction)
    return fields["card"], fields["kind"]


async def edited_card(interaction: discord.Interaction, card: Prompt | str) -> Prompt | str:
    """Return `card` with the text and kind that were submitted in the edit form."""
    typed, kind = submitted_fields(interaction)
    codes = await mentions.look_up(interaction.user, [typed])
    return codes.resolved_card(
        cards.reworded(card, codes.resolved(typed), is_prompt=kind == PROMPT)
    )
