"""Someone asking something of a table, by a command or by a click."""

from collections.abc import Callable
from typing import Concatenate, ParamSpec

import discord

from bot.i18n import _
from bot.messages import private as desk
from bot.messages.answers import send_ephemeral
from bot.messages.layout import Layout, Text
from bot.tables import proposals, seating
from bot.tables.rights import require_dealt, require_seat
from bot.tables.table import AnyTable, Person, RefusalError
from cogs.channel_context import ChannelContext, awaits_age_restriction
from cogs.error_handler import person
from cogs.services import Services
from cogs.table.game_ui import AnyGameUI
from cogs.table.lobby import answer_buttons
from cogs.table.proposals import receipt
from cogs.table.table_view import TableView

P = ParamSpec("P")


def seated() -> Layout:
    return Layout((Text(_("You are in. **My cards** on the board shows yours.")),), plain=True)


class Request:
    def __init__(self, services: Services, interaction: discord.Interaction, table_id: str) -> None:
        self.services = services
        self.interaction = interaction
        self.table_id = table_id
        self.person = person(interaction)

    @property
    def table(self) -> AnyTable:
        return self.services.host.playing(self.table_id)

    @property
    def ui(self) -> AnyGameUI:
        return self.services.uis[self.table.game.name]

    @property
    def context(self) -> ChannelContext:
        return ChannelContext.of(self.interaction, self.services.servers)

    def require_cards_allowed(self) -> None:
        if self.table.adult and not self.context.age_restricted:
            raise RefusalError(awaits_age_restriction())

    async def prepared(self, change: Callable[[AnyTable, Person], AnyTable]) -> AnyTable:
        """Make a change to the lobby, and bring what its options refer to up to date."""
        wanted = change(self.table, self.person)
        if wanted.state is not None:
            return await self.change(change)
        ready = await self.ui.setup.prepare(wanted.options, self.context)

        def both(table: AnyTable, person: Person) -> AnyTable:
            table = change(table, person)
            outdated = table.state is None and table.options == wanted.options != ready
            return seating.with_options(table, ready) if outdated else table

        return await self.change(both)

    async def deal(self) -> AnyTable:
        await self.prepared(lambda table, person: table)
        return await self.change(seating.deal)

    async def mark_present(self) -> AnyTable:
        """Change nothing, but for bringing the asker back if they were away."""
        return await self.services.host.act(self.table_id, self.person.id)

    async def change(
        self,
        change: Callable[Concatenate[AnyTable, Person, P], AnyTable],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> AnyTable:
        return await self.services.host.act(
            self.table_id, self.person.id, lambda table: change(table, self.person, *args, **kwargs)
        )

    async def join(self) -> AnyTable | None:
        """Take a seat. If there are terms to agree to first, ask about them and return None."""
        try:
            return await self.change(seating.join)
        except seating.TermsError:
            table_view, mark = TableView.of(self.table), seating.terms_mark(self.table)
            assert mark is not None
            blocks = Text(self.ui.setup.question(table_view)), answer_buttons(table_view, mark)
            await send_ephemeral(self.interaction, Layout(blocks, plain=True))
            return None

    async def propose(self, kind: str, target: int = 0) -> None:
        table = await self.change(proposals.propose, kind, target)
        await send_ephemeral(self.interaction, receipt(table, kind, target))

    async def show_view(self) -> None:
        """Answer with the asker's private view, which then lives where they asked."""
        self.require_cards_allowed()
        table = await self.mark_present()
        require_seat(table, self.person)
        require_dealt(table)
        await self.services.answers.post_view(self.interaction, table)

    async def send_view_copy(self, table: AnyTable) -> None:
        """Answer with a passing copy of the asker's private view."""
        case = self.services.scheduler.cases[table.id]
        await send_ephemeral(self.interaction, desk.view(case, self.person.id))
