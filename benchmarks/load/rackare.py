"""Six at Rackare, who read one sentence at a time and like the first best.

One of them writes a card in each round. With a King, the others laugh at two of the five answers.
"""

import math
import re
from functools import partial

from benchmarks.load.stage import Stage
from benchmarks.load.tables import Deed, Seat, Table
from benchmarks.players.party import enabled_buttons
from bot.games.rackare.types import UNLIMITED_WRITE_INS
from tests.support.fake_discord.interactions import Interaction
from tests.support.fake_discord.model import Json, Message

_ROUND = re.compile(r"(?:-# Round|Rackare! · round) (\d+)")
LAUGHS = "😂 A", "😂 C"


class RackareTable(Table):
    game = "rackare"
    size = 6

    def __init__(self, stage: Stage, options: Json, guild_id: int | None = None) -> None:
        super().__init__(stage, {"write_ins": UNLIMITED_WRITE_INS, **options}, guild_id)
        self.round = 0
        """The one that the board shows."""
        self._last_round = math.inf
        self._ballot: Message | None = None
        self._forms: dict[Seat, Interaction] = {}
        self._voted: dict[Seat, tuple[int, int]] = {}

    def play_through(self, last_round: int) -> None:
        self._last_round = last_round
        self._wake()

    def choose(self, seat: Seat, view: Message) -> Deed | None:
        text, buttons = view.text, enabled_buttons(view)
        found = _ROUND.search(text)
        if found is None or int(found[1]) > self._last_round:
            return None
        is_writer = self.seats.index(seat) == (int(found[1]) + 1) % self.size
        if is_writer and "Write" in buttons and "Undo" not in buttons:
            return partial(self._write, seat, view, buttons["Write"])
        for laugh in filter(None, map(buttons.get, LAUGHS)):
            if laugh not in seat.tapped:
                return partial(self._laugh, seat, view, laugh)
        for label in ("Play", "Next", "A", *filter(str.isdigit, buttons)):
            if label in buttons:
                return self.tap(seat, view, buttons[label])
        if self._ballot and int(found[1]) == self.round and "under it to vote" in text:
            emoji = "🇧" if "Yours is **A**" in text else "🇦"
            if self._voted.get(seat) != (self.games_ended, self.round):
                return partial(self._vote, seat, self._ballot, emoji)
        return None

    async def _write(self, seat: Seat, view: Message, custom_id: str) -> None:
        """Open the form, or send it if it is open."""
        stage, interactions = self.stage, self.stage.fake.interactions
        if opening := self._forms.pop(seat, None):
            stage.tally.written += 1
            await stage.answer(interactions.submit(opening, f"a card for round {self.round}"))
        elif await stage.answer(opening := interactions.click(seat.user, view, custom_id)):
            self._forms[seat] = opening
        seat.woken.set()

    async def _laugh(self, seat: Seat, view: Message, custom_id: str) -> None:
        self.stage.tally.laughs += 1
        await self.click(seat, view, custom_id)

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
