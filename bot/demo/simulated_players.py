"""The demo's simulated players, who click buttons for the seats that the visitor does not play."""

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
"""How long a simulated player waits before agreeing to a proposal, such as to end the game.

The delay lets the demo's visitor read the proposal.
"""


class VisibleButton(NamedTuple):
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
        """The ids of the users that the visitor has played as at this table.

        They are not simulated.
        """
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
        """Stop simulating a user for the current game, because the visitor is playing as them."""
        self.taken.add(user_id)
        self._last_taken = user_id

    async def play(self, viewed: Collection[int]) -> None:
        """Make the simulated players' moves, until none of them has a move to make now.

        No move is made for the user ids in `viewed` (the visitor is viewing them) or `self.taken`.
        """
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
        """Click **My cards** for a seat, because the demo has no DMs. Return True if it clicked.

        The button is clicked again when that private view is too old for the bot to edit.
        """
        is_open = table.changed_at < self._opened_at.get(seat.id, 0) + TOKEN_SECONDS
        if table.state is None or table.seat_of(seat.id) is None or is_open:
            return False
        self._opened_at[seat.id] = table.changed_at
        return await self._click_one(seat, self._buttons(table, seat, Action.MY_CARDS))

    async def _act(self, table: AnyTable, seat: MemberActor) -> bool:
        """Make one move for a seat, and return True if it did.

        A seat tries at most one move for each revision of the table.
        """
        await self._laugh(table, seat)
        key, wait = (table.revision, seat.id), table.status.wait
        if key in self._done:
            return False
        if wait and wait.on_board and table.seat_of(seat.id) in table.awaited:
            has_acted = await self._vote(seat)
        else:
            has_acted = await self._click_one(seat, self._buttons_due(table, seat))
        if has_acted:
            self._done.add(key)
        return has_acted

    def _buttons_due(self, table: AnyTable, seat: MemberActor) -> list[VisibleButton]:
        """Return the buttons that the seat should choose among now. Empty if it should wait."""
        if (place := table.seat_of(seat.id)) is None:
            is_wanted = table.game.fewest_people > 1 and seat.id not in table.kicked
            has_host = table.state is None and table.host != NO_HOST  # The visitor gets to host.
            return self._buttons(table, seat, Action.JOIN) if is_wanted and has_host else []
        if table.state is None and table.players[place].answer is None:
            answers = self._buttons(table, seat, Action.TERMS)
            if yes := [click for click in answers if click.meaning.args[1] == TermsAnswer.YES]:
                return yes
        for proposal in table.proposals:
            is_asked = seat.id not in {*proposal.backers, proposal.target}
            if is_asked and self._has_waited(proposal, AGREEING_SECONDS):
                about = proposal.kind, str(proposal.target)
                return [
                    t for t in self._buttons(table, seat, Action.AGREE) if t.meaning.args == about
                ]
        moves = self._buttons(table, seat, Action.MOVE) if place in table.awaited else []
        for verb, seconds in self._services.uis[table.game.name].demo_verbs.items():
            if buttons := [click for click in moves if click.meaning.args[1] == verb]:
                return buttons if self._has_waited(table.status.wait_key, seconds) else []
        return []

    def _has_waited(self, key: object, seconds: float) -> bool:
        now = time.monotonic()
        return now >= self._first_seen.setdefault(key, now) + seconds

    async def _laugh(self, table: AnyTable, seat: MemberActor) -> None:
        """Click one laugh button for a seat, at most once each time the game waits for moves.

        Laughs are secret, so no delay is needed.
        """
        if (key := ("cheer", table.status.wait_key, seat.id)) not in self._done:
            self._done.add(key)
            await self._click_one(seat, self._buttons(table, seat, Action.CHEER))

    async def _vote(self, seat: MemberActor) -> bool:
        """React with a random letter that the seat has not tried. Return False if there is none.

        If the game still awaits the seat afterwards, a later call tries another letter.
        """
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

    async def _click_one(self, seat: MemberActor, buttons: Sequence[VisibleButton]) -> bool:
        """Click one of these buttons at random. Return False if there are none."""
        if buttons:
            click = self._random.choice(buttons)
            await self._input.click(seat.id, click.message, click.custom_id)
            await self._services.tasks.drain()
        return bool(buttons)

    def _buttons(self, table: AnyTable, seat: MemberActor, action: Action) -> list[VisibleButton]:
        """Return the table's enabled buttons with this action that the seat's user can see."""
        return [
            VisibleButton(message, custom_id, meaning)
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
