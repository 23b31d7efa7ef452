"""Playing the parts of those whose seats the visitor has not taken, by tapping as they would."""

import random
import time
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

import discord
from simcord import ChannelHandle, MemberActor

from bot.demo.simulator import Input
from bot.games.types import TermsAnswer
from bot.tables.table import NO_HOST, AnyTable
from bot.ui.layout import LETTERS
from bot.ui.replies import TOKEN_SECONDS
from cogs.game_ui.button_ids import Action, ButtonId
from cogs.services import Services

AGREEING_SECONDS = 4
"""How long a question stands before a stand-in agrees, so that the visitor can read it."""


class Tap(NamedTuple):
    message: discord.Message
    custom_id: str
    meaning: ButtonId


class SimulatedPlayers:
    def __init__(
        self,
        services: Services,
        channel: ChannelHandle,
        seats: Sequence[MemberActor],
        sender: Input,
        seed: int | None,
    ) -> None:
        self.taken: set[int] = set()
        """The users as whom the visitor has played at this table."""
        self._services = services
        self._channel = channel
        self._seats = seats
        self._input = sender
        self._random = random.Random(seed)
        self._last_taken: int | None = None
        self._table_id: str | None = None
        self._done: set[object] = set()
        self._first_seen: dict[object, float] = {}
        self._opened_at: dict[int, float] = {}

    def take(self, user_id: int) -> None:
        """Leave a seat to the visitor until the next table."""
        self.taken.add(user_id)
        self._last_taken = user_id

    async def play(self, viewed: Collection[int]) -> None:
        """Do all that is due for the seats that are neither taken nor `viewed`."""
        while await self._step(viewed):
            pass

    async def _step(self, viewed: Collection[int]) -> bool:
        await self._services.tasks.drain()
        if (table := self._services.tables.in_channel(self._channel.id)) is None:
            return False
        if table.id != self._table_id:
            self._table_id, self._done, self._first_seen = table.id, set(), {}
            self._opened_at = {}
            self.taken &= {self._last_taken}
        for seat in self._seats:
            if await self._open_cards(table, seat):
                return True
        for seat in self._seats:
            if seat.id not in {*self.taken, *viewed} and await self._act(table, seat):
                return True
        return False

    async def _open_cards(self, table: AnyTable, seat: MemberActor) -> bool:
        """Ask for a seat's cards in the channel, as the page has no DMs.

        Ask again once that message is too old for the bot to edit.
        """
        is_open = table.changed_at < self._opened_at.get(seat.id, 0) + TOKEN_SECONDS
        if table.state is None or table.seat_of(seat.id) is None or is_open:
            return False
        self._opened_at[seat.id] = table.changed_at
        return await self._tap(seat, self._taps(table, seat, Action.MY_CARDS))

    async def _act(self, table: AnyTable, seat: MemberActor) -> bool:
        """Make one move, unless one has been tried on the table as it stands."""
        await self._laugh(table, seat)
        key, wait = (table.revision, seat.id), table.status.wait
        if key in self._done:
            return False
        if wait and wait.on_board and table.seat_of(seat.id) in table.awaited:
            has_acted = await self._vote(seat)
        else:
            has_acted = await self._tap(seat, self._due(table, seat))
        if has_acted:
            self._done.add(key)
        return has_acted

    def _due(self, table: AnyTable, seat: MemberActor) -> list[Tap]:
        """The buttons of which the seat should now tap one."""
        if (place := table.seat_of(seat.id)) is None:
            is_wanted = table.game.fewest_people > 1 and seat.id not in table.kicked
            has_host = table.state is None and table.host != NO_HOST  # The visitor gets to host.
            return self._taps(table, seat, Action.JOIN) if is_wanted and has_host else []
        if table.state is None and table.players[place].answer is None:
            answers = self._taps(table, seat, Action.TERMS)
            if yes := [tap for tap in answers if tap.meaning.args[1] == TermsAnswer.YES]:
                return yes
        for proposal in table.proposals:
            is_asked = seat.id not in {*proposal.backers, proposal.target}
            if is_asked and self._has_waited(proposal, AGREEING_SECONDS):
                about = proposal.kind, str(proposal.target)
                return [t for t in self._taps(table, seat, Action.AGREE) if t.meaning.args == about]
        moves = self._taps(table, seat, Action.MOVE) if place in table.awaited else []
        for verb, seconds in self._services.uis[table.game.name].demo_verbs.items():
            if taps := [tap for tap in moves if tap.meaning.args[1] == verb]:
                return taps if self._has_waited(table.status.wait_key, seconds) else []
        return []

    def _has_waited(self, key: object, seconds: float) -> bool:
        now = time.monotonic()
        return now >= self._first_seen.setdefault(key, now) + seconds

    async def _laugh(self, table: AnyTable, seat: MemberActor) -> None:
        """Cheer for something once in each wait. That is secret, so nobody has it to see."""
        if (key := ("cheer", table.status.wait_key, seat.id)) not in self._done:
            self._done.add(key)
            await self._tap(seat, self._taps(table, seat, Action.CHEER))

    async def _vote(self, seat: MemberActor) -> bool:
        """React with any letter. After its own, the seat is still awaited, and tries another."""
        untried = [
            (message, emoji)
            for message in self._channel.history(viewer=seat)
            for emoji in (str(each.emoji) for each in message.reactions)
            if emoji in LETTERS and (message.id, emoji, seat.id) not in self._done
        ]
        if untried:
            message, emoji = self._random.choice(untried)
            self._done.add((message.id, emoji, seat.id))
            await self._input.react(seat.id, message, emoji)
        return bool(untried)

    async def _tap(self, seat: MemberActor, taps: Sequence[Tap]) -> bool:
        """Tap one of these, and say whether there was any."""
        if taps:
            tap = self._random.choice(taps)
            await self._input.tap(seat.id, tap.message, tap.custom_id)
            await self._services.tasks.drain()
        return bool(taps)

    def _taps(self, table: AnyTable, seat: MemberActor, action: Action) -> list[Tap]:
        """The table's buttons with this action that the seat can see, and that are on."""
        return [
            Tap(message, custom_id, meaning)
            for message in self._channel.history(viewer=seat)
            for custom_id in enabled_ids(message.components)
            if (meaning := ButtonId.parse(custom_id))
            and (meaning.table_id, meaning.action) == (table.id, action)
        ]


def enabled_ids(components: Sequence[discord.Component]) -> Iterator[str]:
    for each in components:
        if isinstance(each, discord.Button) and each.custom_id and not each.disabled:
            yield each.custom_id
        yield from enabled_ids(getattr(each, "children", ()))
