"""`/decks review`: the suggestions, one at a time, for a manager to approve, edit or reject."""

import discord
from discord import ButtonStyle

from bot.decks.markdown import card_text
from bot.decks.server_decks import OWN_ADULT, own_deck
from bot.errors import RefusalError
from bot.i18n import _, ngettext
from bot.store import suggestions
from bot.store.suggestions import Suggestion
from bot.ui import replies
from bot.ui.layout import Block, Button, Layout, Row, Text, rows
from cogs.channel_context import is_age_restricted
from cogs.decks import adding, card_form
from cogs.decks.button_ids import button_id
from cogs.error_handler import handing_back
from cogs.people import require_manager
from cogs.server_rules.channels import seen_by
from cogs.services import Services


class Review:
    """Handles one `/decks review` command, or one click on its buttons, for a manager."""

    def __init__(self, services: Services, interaction: discord.Interaction) -> None:
        self._services, self._interaction = services, interaction
        self._guild_id = require_manager(interaction)
        self._shows_adult = is_age_restricted(interaction.channel)
        self._waiting: list[Suggestion] = []
        self._adult_count = self._unseen_count = 0

    async def begin(self) -> None:
        await self._load()
        await replies.send_ephemeral(self._interaction, self._layout(0))

    async def click(self, action: str, number: int) -> None:
        match action:
            case card_form.PROMPT | card_form.ANSWER:
                form_id = button_id("review", "edited", number)
                await card_form.ask(self._interaction, form_id, action)
            case "edited":
                await self._edit(number)
            case "approve" | "reject":
                await self._decide(await self._find(number), approved=action == "approve")
            case _:
                await self._load()
                await replies.edit_private(self._interaction, self._layout(number))

    async def _load(self) -> None:
        """Load the suggestions that the manager may review in this channel, and count the others.

        A manager must be able to see the channel that a suggestion came from. An administrator also
        gets suggestions from deleted or unknown channels.
        """
        manager = self._interaction.user
        assert isinstance(manager, discord.Member)
        waiting = await suggestions.waiting(self._services.database, self._guild_id)
        seen = await seen_by(manager, filter(None, (each.channel_id for each in waiting)))
        sees_all = self._interaction.permissions.administrator
        allowed = [
            each._replace(adult=each.adult or is_age_restricted(seen.get(each.channel_id or 0)))
            for each in waiting
            if sees_all or each.channel_id is None or each.channel_id in seen
        ]
        self._waiting = [each for each in allowed if self._shows_adult or not each.adult]
        self._adult_count = len(allowed) - len(self._waiting)
        self._unseen_count = len(waiting) - len(allowed)

    async def _find(self, number: int) -> Suggestion:
        await self._load()
        for suggestion in self._waiting:
            if suggestion.id == number:
                return suggestion
        raise RefusalError(
            _("That one has already been approved or rejected. `/decks review` shows what is left.")
        )

    async def _decide(self, suggestion: Suggestion, *, approved: bool) -> None:
        """Approve or reject a suggestion, and show a confirmation with a **Next** button.

        The next suggestion is not shown at once, so that a double click cannot decide it too.
        """
        lines = await self._approve(suggestion) if approved else [_("Rejected.")]
        await suggestions.delete(self._services.database, suggestion.id)
        self._waiting.remove(suggestion)
        blocks: list[Block] = [*map(Text, lines)]
        if self._waiting:
            blocks.append(Row((Button(_("Next"), button_id("review", "show", suggestion.id)),)))
        else:
            blocks += self._layout(0).blocks
        await replies.edit_private(self._interaction, Layout(tuple(blocks)))

    async def _approve(self, suggestion: Suggestion) -> list[str]:
        card, services = suggestion.card, self._services
        name = own_deck(adult=suggestion.adult)
        await adding.put_in_deck(services, self._guild_id, [card], adult=suggestion.adult)
        text = _("✅ “{card}” is now in the deck **{name}**.")
        receipt = text.format(card=card_text(suggestion.text), name=name)
        return [receipt, *adding.default_deck_hint(services, self._guild_id, name)]

    async def _edit(self, number: int) -> None:
        """Save the submitted form's text in the suggestion whose id is `number`, and show it again.

        The suggestion still awaits approval.
        """
        interaction, services = self._interaction, self._services
        typed, kind = card_form.submitted_fields(interaction)
        again = Button(_("Edit"), button_id("review", kind, number))
        async with handing_back(services, interaction, typed, again):
            suggestion = await self._find(number)
            card = await card_form.edited_card(interaction, suggestion.card)
            edited = suggestion._replace(card=card)
            await suggestions.reword(services.database, edited)
            self._waiting[self._waiting.index(suggestion)] = edited
            await replies.edit_private(interaction, self._layout(number))

    def _layout(self, first: int) -> Layout:
        """Show the first suggestion whose id is at least `first`, or else the oldest one."""
        if waiting := self._waiting:
            suggestion = next((each for each in waiting if each.id >= first), waiting[0])
            blocks = _shown(suggestion, waiting.index(suggestion) + 1, len(waiting))
            if self._services.library.removals[self._guild_id].has(suggestion.text):
                blocks.append(Text(_("⚠️ That card is hidden here. **Approve** brings it back.")))
        else:
            blocks = [Text(_("No suggestions are waiting here."))]
        if count := self._adult_count:
            text = ngettext(
                "-# 🔞 {count} from an adult game or channel needs an age-restricted channel.",
                "-# 🔞 {count} from adult games or channels need an age-restricted channel.",
                count,
            )
            blocks.append(Text(text.format(count=count)))
        if count := self._unseen_count:
            text = ngettext(
                "-# {count} more is for an admin who can see the channel that it came from.",
                "-# {count} more are for an admin who can see the channels that they came from.",
                count,
            )
            blocks.append(Text(text.format(count=count)))
        return Layout(tuple(blocks))


def _shown(suggestion: Suggestion, place: int, count: int) -> list[Block]:
    origin = _("{name} wrote it, and won with it") if suggestion.won else _("From {name}")
    origin = origin.format(name=f"<@{suggestion.user_id}>")
    if suggestion.channel_id:
        origin += f" · <#{suggestion.channel_id}>"
    if suggestion.adult:
        text = _("-# 🔞 From an age-restricted channel, so it would join **{name}**.")
        origin += "\n" + text.format(name=OWN_ADULT)
    number = suggestion.id
    buttons = [
        Button(_("Approve"), button_id("review", "approve", number), ButtonStyle.success),
        Button(_("Reject"), button_id("review", "reject", number), ButtonStyle.danger),
        Button(_("Edit"), button_id("review", card_form.kind_of(suggestion.card), number)),
    ]
    if count > 1:
        buttons.append(Button(_("Skip"), button_id("review", "show", number + 1)))
    title = _("### Suggestion {place} of {count}").format(place=place, count=count)
    return [
        Text(title),
        card_form.shown(suggestion.card),
        Text(f"-# {origin}"),
        *rows(*buttons, width=2),
    ]
