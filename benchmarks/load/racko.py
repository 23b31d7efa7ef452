"""Four at Rack-O, who time how long each turn takes to show."""

import re
import time
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

from benchmarks.load.stage import Stage
from benchmarks.load.tables import Deed, Seat, Table
from benchmarks.load.tally import Tally
from benchmarks.players.party import STANDINGS, enabled_buttons, has_moves
from benchmarks.players.racko import choice
from tests.support.fake_discord.model import Json, Message

BOARDS, VIEWS, NEXT_VIEW = "boards", "private views", "the next player's view"
SEATS = 4
_HAND = re.compile(r"Rack-O (?:· )?hand (\d+)")
_TURN = re.compile(r"^-# (\w+) (?:drew|took) .*?(\d+)(?: and discarded it)?$", re.MULTILINE)


@dataclass(frozen=True, eq=False)
class Turn:
    hand: int
    mark: tuple[str, str]
    """Who played it and what they discarded, by which it is known in a log of turns."""
    follower: Seat
    ended: float
    tally: Tally


class RackoTable(Table):
    game = "racko"
    size = SEATS

    def __init__(self, stage: Stage, options: Json, guild_id: int | None = None) -> None:
        super().__init__(stage, options, guild_id)
        self.turns = 0
        self.unshown: dict[Seat | None, list[Turn]] = {key: [] for key in (None, *self.seats)}
        """The turns that the board, and each view, has yet to show."""
        self._hand = 0

    def choose(self, seat: Seat, view: Message) -> Deed | None:
        buttons = enabled_buttons(view)
        label = choice(view, buttons, SEATS) if has_moves(view) else None
        if label is None or buttons[label] in seat.tapped:
            return None
        if "Draw" in buttons:
            return self.tap(seat, view, buttons[label])
        return partial(self._end_turn, seat, view, buttons[label], label.split()[-1])

    async def _end_turn(self, seat: Seat, view: Message, custom_id: str, discard: str) -> None:
        follower, tally = self.seats[(self.seats.index(seat) + 1) % self.size], self.stage.tally
        turn = Turn(self._hand, (seat.user.name, discard), follower, time.monotonic(), tally)
        others = [turns for key, turns in self.unshown.items() if key is not seat]
        for turns in others:
            turns.append(turn)
        if await self.click(seat, view, custom_id):
            self.turns += 1
            tally.turns += 1
        else:
            for turns in others:
                if turn in turns:
                    turns.remove(turn)

    def see(self, seat: Seat | None, message: Message, text: str) -> None:
        turns = self.unshown[seat]
        if STANDINGS in text:
            self._shown(None, len(turns))
            self._hand = 0
            for each in self.unshown.values():  # The views of a game that is over show no turns.
                each.clear()
        elif found := _HAND.search(text):
            hand, last = int(found[1]), _TURN.findall(text)[-1:]
            if seat and hand > self._hand:
                self.stage.tally.hands += 1
                self._hand = hand
            # After a reshuffle a player can discard the same card again, so the last match counts.
            upto = (n for n, t in enumerate(turns, 1) if t.hand == hand and t.mark in last)
            self._shown(seat, max(upto, default=sum(turn.hand < hand for turn in turns)))

    def give_up(self) -> int:
        """Count what is still not shown as shown now, and return how much that is."""
        count = sum(map(len, self.unshown.values()))
        for seat, turns in self.unshown.items():
            self._shown(seat, len(turns))
        return count

    def _shown(self, seat: Seat | None, count: int) -> None:
        turns, now = self.unshown[seat], time.monotonic()
        for turn in turns[:count]:
            turn.tally.lags[VIEWS if seat else BOARDS].append(now - turn.ended)
            if seat is turn.follower:
                turn.tally.lags[NEXT_VIEW].append(now - turn.ended)
        del turns[:count]


def warmed(tables: Iterable[RackoTable]) -> bool:
    """Whether everyone has had a turn, and so has given the bot a token for their view."""
    return all(table.turns >= table.size for table in tables)
