"""`Request`: one user's command or click at a table, with the actions that it can perform."""

from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, nullcontext
from functools import partial
from typing import Any, Concatenate, Generic, ParamSpec

import discord

from bot.errors import RefusalError
from bot.games.types import Move, O
from bot.i18n import _
from bot.moderation.limits import POSTS
from bot.moderation.writing import WritingSetting, bar_at
from bot.tables import dealing, play, proposals, seating
from bot.tables.rights import require_dealt, require_seat
from bot.tables.table import Person, Table
from bot.ui.layout import Layout, Text
from bot.ui.replies import send_ephemeral
from cogs.channel_context import ChannelContext, age_restriction_text, writing_setting_in
from cogs.game_ui.base import GameUI
from cogs.game_ui.request import Change
from cogs.game_ui.table_view import TableView
from cogs.people import person
from cogs.services import Services
from cogs.table import penalties
from cogs.table.lobby import answer_buttons
from cogs.table.proposals import how_to_end, receipt

P = ParamSpec("P")


def _unchanged(table: Table[O, object], _person: Person) -> Table[O, object]:
    return table


def seated() -> Layout:
    return Layout((Text(_("You are in. Tap **My cards** on the board to see yours.")),), plain=True)


class Request(Generic[O]):
    """One user's command or click at one table, with methods that change the table and reply.

    The game's state is typed as `object` here, so that cogs cannot read its secrets.
    """

    def __init__(self, services: Services, interaction: discord.Interaction, table_id: str) -> None:
        self.services = services
        self.interaction = interaction
        self.table_id = table_id
        self.person = person(interaction, services.holds)

    @property
    def table(self) -> Table[O, object]:
        return self.services.tables.playing(self.table_id)

    @property
    def ui(self) -> GameUI[O, Any, Any]:
        return self.services.uis[self.table.game.name]

    @property
    def context(self) -> ChannelContext:
        return ChannelContext.of(self.interaction, self.services.servers)

    def view(self) -> TableView[O]:
        """Return a `TableView`, the table's data for building messages.

        It lets players write their own cards only if the server's settings allow that now.
        """
        setting = writing_setting_in(
            self.services.client, self.services.servers, self.table.guild_id
        )
        return TableView.of(self.table, write_ins=setting is WritingSetting.ON)

    def require_cards_allowed(self) -> None:
        """Raise `RefusalError` if the table has adult cards and this channel has no age limit."""
        if self.table.adult and not self.context.age_restricted:
            raise RefusalError(age_restriction_text())

    def updating(self) -> AbstractAsyncContextManager[None]:
        """Return a context manager that, on exit, edits the clicked message to match the table."""
        return self.services.messages.updating(self.interaction, self.table)

    async def mark_present(self) -> Table[O, object]:
        """Mark the user as present if they were away, update their name, and return the table."""
        return await self.change(_unchanged)

    async def change(
        self,
        change: Callable[Concatenate[Table[O, object], Person, P], Table[O, object]],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> Table[O, object]:
        """Commit the table that `change(table, person, *args, **kwargs)` returns, for this user."""

        def apply(table: Table[O, object]) -> Table[O, object]:
            if self.interaction.guild_id == table.guild_id:  # A DM does not give the nickname.
                table = seating.follow_name(table, self.person)
            return dealing.note_host_acted(change(table, self.person, *args, **kwargs), self.person)

        return await self.services.tables.act(self.table_id, self.person.id, apply)

    async def move(self, step: int | None, move: Move) -> None:
        self.require_cards_allowed()
        await self.change(play.move, step, move, self.services.tables.now())

    async def change_options(
        self, change: Change[O], then: Change[O] = _unchanged
    ) -> Table[O, object]:
        """Apply `change` to the lobby, prepare its options, and then apply `then`.

        Preparing fetches what the options refer to, such as decks. It is all one commit, so a
        refusal at any point stores nothing.
        """
        wanted, context = change(self.table, self.person), self.context
        ready = wanted.options
        if wanted.state is None:
            await self._require_penalty_allowed(wanted.options)
            ready = await self.ui.prepare(wanted.options, context)

        def whole(table: Table[O, object], person: Person) -> Table[O, object]:
            table = seating.prepared(change(table, person), wanted.options, ready, context.language)
            return then(table, person)

        return await self.change(whole)

    async def _require_penalty_allowed(self, options: O) -> None:
        table, services = self.table, self.services
        penalty = penalties.penalty_in(table.game, options)
        if penalty and penalty != penalties.penalty_in(table.game, table.options):
            bar = bar_at(services.holds, table, self.person.id)
            await penalties.require_allowed(services, self.context, penalty, bar, self.interaction)

    async def deal(self) -> None:
        deal = partial(dealing.deal, now=self.services.tables.now())
        await self.change_options(_unchanged, then=deal)

    async def join(self, answering: AbstractAsyncContextManager[None] | None = None) -> bool:
        """Seat the user and return True, or ask them to agree to the game's rules and return False.

        They are asked only if they join a dealt game that has terms, such as a penalty. `answering`
        is a context manager that wraps the seating, and responds to the interaction after it.
        """
        try:
            async with answering or nullcontext():
                await self.change(seating.join)
        except seating.TermsError:
            view, terms = self.view(), seating.terms_hash(self.table)
            assert terms is not None
            blocks = Text(self.ui.question(view)), answer_buttons(view, terms)
            await send_ephemeral(self.interaction, Layout(blocks, plain=True))
            return False
        return True

    async def take_seat(self) -> None:
        """Seat the user, and confirm that in an ephemeral reply."""
        async with self.seating():
            if await self.join():
                await send_ephemeral(self.interaction, seated())

    def seating(self) -> AbstractAsyncContextManager[None]:
        """Return a context manager to wrap around seating the user and replying to them.

        If they last chose to see their cards in the channel instead of by DM, it keeps the
        interaction's token so that their cards can be sent there.
        """
        return self.services.messages.seating(self.interaction, self.table)

    def counting_post(self) -> AbstractAsyncContextManager[None]:
        """Wrap a block that posts in the channel for the user, and count that post.

        Refuses if they have made the bot post too many public messages lately (`POSTS`).
        """
        return self.services.limits.counting(POSTS, self.table.guild_id, self.person.id)

    async def make_proposal(self, kind: str, target: int = 0) -> Table[O, object]:
        """Propose the action `kind`, such as to kick user `target`, or agree if it is proposed.

        Opening a new vote posts a public message, which counts towards the user's `POSTS` limit.
        """
        is_question = proposals.would_ask(self.table, self.person, kind, target)
        async with self.counting_post() if is_question else nullcontext():
            return await self.change(proposals.propose, kind, target)

    async def propose(self, kind: str, target: int = 0) -> None:
        table = await self.make_proposal(kind, target)
        await send_ephemeral(self.interaction, receipt(table, kind, target))

    async def ask_to_end(self) -> None:
        """In a lobby, propose to stop it. After the deal, ask the user how the game should end."""
        table = await self.mark_present()
        if table.state is None:
            await self.propose(proposals.ABANDON)
            return
        if not self.person.moderates:
            require_seat(table, self.person)
        await send_ephemeral(self.interaction, how_to_end(self.ui, table, self.person))

    async def show_view(self) -> None:
        """Answer with the user's private view, and keep that message up to date from now on."""
        self.require_cards_allowed()
        async with self.services.messages.posting_view(self.interaction, self.table):
            table = await self.mark_present()
            require_seat(table, self.person)
            require_dealt(table)

    async def send_view_copy(self) -> None:
        """Answer with a copy of the user's private view, which is not kept up to date."""
        layout = self.services.messages.view(self.table_id, self.person.id)
        await send_ephemeral(self.interaction, layout)
