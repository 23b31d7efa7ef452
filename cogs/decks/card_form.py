"""The form in which a manager changes a card's words."""

import discord

from bot.decks.files import cards
from bot.decks.markdown import card_text
from bot.decks.model import Prompt
from bot.i18n import _
from bot.ui import inputs, replies
from bot.ui.layout import Field, Text
from cogs.decks import mentions

BOX_LENGTH = 1500
"""What the box holds: more than a card, so that a long text is handed back, and not cut."""


def shown(card: str) -> Text:
    """The card as a quotation, for `ask` to read back."""
    return Text(f"> {card_text(card)}")


async def ask(interaction: discord.Interaction, form_id: str) -> None:
    """Open the form on the text that the clicked message quotes."""
    field = Field("card", _("The card"), BOX_LENGTH, inputs.quoted(interaction), lines=True)
    await replies.open_form(interaction, _("Edit"), form_id, [field])


async def submitted(interaction: discord.Interaction, card: Prompt | str) -> Prompt | str:
    """The card with the words that were sent."""
    codes = await mentions.look_up(interaction.user, [typed := inputs.typed(interaction)])
    return codes.resolved_card(cards.reworded(card, codes.resolved(typed)))
