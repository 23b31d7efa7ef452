"""`/decks review`: the suggestions, one at a time, for a manager to approve, edit or reject."""

import discord
from discord import ButtonStyle

from bot.decks.files import cards
from bot.decks.markdown import card_text
from bot.decks.model import Prompt, text_of
from bot.decks.server_decks import OWN, OWN_ADULT
from bot.errors import RefusalError
from bot.i18n import _, ngettext
from bot.store import suggestions
from bot.store.suggestions import Suggestion
from bot.ui import inputs, replies
from bot.ui.layout import Block, Button, Layout, Row, Text, rows
from cogs.channel_context import is_age_restricted
from cogs.decks import adding, card_form
from cogs.decks.button_ids import button_id
from cogs.error_handler import handing_back
from cogs.people import require_manager
from cogs.services import Services


class Review:
    """One manager's command or click."""

    def __init__(self, services: Services, interaction: discord.Interaction) -> None:
        self._services, self._interaction = services, interaction
        self._guild_id = require_manager(interaction)
        self._shows_adult = is_age_restricted(interaction.channel)

    async def begin(self) -> None:
        await replies.send_ephemeral(self._interaction, await self._layout(0))

    async def click(self, action: str, number: int) -> None:
        match action:
            case "mend":
                await card_form.ask(self._interaction, button_id("review", "mended", number))
            case "mended":
                await self._mend(number)
            case "approve" | "reject":
                await self._decide(await self._find(number), approved=action == "approve")
            case _:
                await replies.edit_ephemeral(self._interaction, await self._layout(number))

    async def _waiting(self) -> tuple[list[Suggestion], int]:
        """The suggestions that may be shown in this channel, and how many others there are."""
        waiting = await suggestions.waiting(self._services.database, self._guild_id)
        shown = [each for each in waiting if self._shows_adult or not each.adult]
        return shown, len(waiting) - len(shown)

    async def _find(self, number: int) -> Suggestion:
        for suggestion in (await self._waiting())[0]:
            if suggestion.id == number:
                return suggestion
        raise RefusalError(_("That one has been dealt with. `/decks review` shows what is left."))

    async def _decide(self, suggestion: Suggestion, *, approved: bool) -> None:
        """Answer with a receipt and **Next**, so that a tap too many decides nothing."""
        lines = await self._approve(suggestion) if approved else [_("Rejected.")]
        await suggestions.delete(self._services.database, suggestion.id)
        blocks: list[Block] = [*map(Text, lines)]
        if (await self._waiting())[0]:
            blocks.append(Row((Button(_("Next"), button_id("review", "show", suggestion.id)),)))
        else:
            blocks += (await self._layout(0)).blocks
        await replies.edit_ephemeral(self._interaction, Layout(tuple(blocks)))

    async def _approve(self, suggestion: Suggestion) -> list[str]:
        card, services = _card(suggestion), self._services
        name = OWN_ADULT if suggestion.adult else OWN
        await services.library.add(self._guild_id, [card], adult=suggestion.adult)
        text = _("✅ “{card}” is now in the deck **{name}**.")
        receipt = text.format(card=card_text(suggestion.text), name=name)
        return [receipt, *adding.how_to_play(services, self._guild_id, name)]

    async def _mend(self, number: int) -> None:
        interaction, services = self._interaction, self._services
        again = Button(_("Edit"), button_id("review", "mend", number))
        async with handing_back(services, interaction, inputs.typed(interaction), again):
            suggestion = await self._find(number)
            card = await card_form.submitted(interaction, _card(suggestion))
            mended = suggestion._replace(text=text_of(card), is_prompt=isinstance(card, Prompt))
            await suggestions.reword(services.database, mended)
            await replies.edit_ephemeral(interaction, await self._layout(number))

    async def _layout(self, first: int) -> Layout:
        """The first suggestion from this id on, or else the oldest."""
        waiting, withheld = await self._waiting()
        if waiting:
            suggestion = next((each for each in waiting if each.id >= first), waiting[0])
            blocks = _shown(suggestion, waiting.index(suggestion) + 1, len(waiting))
            server_decks = await self._services.library.server_decks(self._guild_id)
            if server_decks.hides(suggestion.text):
                blocks.append(Text(_("⚠️ That card is hidden here. **Approve** brings it back.")))
        else:
            blocks = [Text(_("No suggestions are waiting here."))]
        if withheld:
            text = ngettext(
                "-# 🔞 {count} from an adult game is shown only in an age-restricted channel.",
                "-# 🔞 {count} from adult games are shown only in an age-restricted channel.",
                withheld,
            )
            blocks.append(Text(text.format(count=withheld)))
        return Layout(tuple(blocks))


def _card(suggestion: Suggestion) -> Prompt | str:
    return cards.exact_prompt(suggestion.text, None) if suggestion.is_prompt else suggestion.text


def _shown(suggestion: Suggestion, place: int, count: int) -> list[Block]:
    if suggestion.won:
        origin = _("An answer that {name} wrote, and won with")
    else:
        origin = _("A prompt from {name}") if suggestion.is_prompt else _("An answer from {name}")
    origin = origin.format(name=f"<@{suggestion.user_id}>")
    if suggestion.adult:
        origin += "\n" + _("-# 🔞 From an adult game, so it would join **{name}**.").format(
            name=OWN_ADULT
        )
    number = suggestion.id
    buttons = [
        Button(_("Approve"), button_id("review", "approve", number), ButtonStyle.success),
        Button(_("Reject"), button_id("review", "reject", number), ButtonStyle.danger),
        Button(_("Edit"), button_id("review", "mend", number)),
    ]
    buttons += [Button(_("Skip"), button_id("review", "show", number + 1))] * (count > 1)
    title = _("### Suggestion {place} of {count}").format(place=place, count=count)
    return [
        Text(title),
        card_form.shown(suggestion.text),
        Text(f"-# {origin}"),
        *rows(*buttons, width=2),
    ]
