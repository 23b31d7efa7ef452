"""Six at Rackare, who read one sentence at a time and like the first best."""

import math
import re
from functools import partial

from benchmarks.load.stage import Stage
from benchmarks.load.tables import Deed, Seat, Table
from benchmarks.players.party import enabled_buttons
from tests.support.fake_discord.model import Json, Message

_ROUND = re.compile(r"(?:-# Round|Rackare! · round) (\d+)")


class RackareTable(Table):
    game = "rackare"
    size = 6

    def __init__(self, stage: Stage, options: Json, guild_id: int | None = None) -> None:
        super().__init__(stage, options, guild_id)
        self.round = 0
        """The one that the board shows."""
        self._last_round = math.inf
        self._ballot: Message | None = None
        self._voted: dict[Seat, tuple[int, int]] = {}

    def play_through(self, last_round: int) -> None:
        self._last_round = last_round
        self._wake()

    def choose(self, seat: Seat, view: Message) -> Deed | None:
        text, buttons = view.text, enabled_buttons(view)
        found = _ROUND.search(text)
        if found is None or int(found[1]) > self._last_round:
            return None
        for label in ("Play", "Next", "A", *filter(str.isdigit, buttons)):
            if label in buttons:
                return self.tap(seat, view, buttons[label])
        if self._ballot and int(found[1]) == self.round and "under it to vote" in text:
            emoji = "🇧" if "Yours is **A**" in text else "🇦"
            if self._voted.get(seat) != (self.games_ended, self.round):
                return partial(self._vote, seat, self._ballot, emoji)
        return None

    async def _vote(self, seat: Seat, ballot: Message, emoji: str) -> None:
        self._voted[seat] = self.games_ended, self.round
        self.stage.tally.votes += 1
        self.stage.fake.messages.react(ballot, seat.user, emoji)

    def see(self, seat: Seat | None, message: Message, text: str) -> None:
        if seat is None and (found := _ROUND.search(text)):
            self.round, before = int(found[1]), self._ballot
            self._ballot = message if "Vote for the funniest" in text else None
            if self._ballot and self._ballot is not before:
                self._wake()

    def _wake(self) -> None:
        for seat in self.seats:
            seat.woken.set()
