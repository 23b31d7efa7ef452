"""Where a game stands, as its board tells it, and where it may stand after a move."""

import re
from typing import NamedTuple

from bot.games.rackare.phases import BEGIN_SECONDS
from tests.bad_days.seen import awaited, board
from tests.support.people import HOUR

FLOOR_SECONDS = {"live": 45, "relaxed": 15 * 60}
LIVE_SECONDS = {"turn": 90, "play": 120, "read": BEGIN_SECONDS, "pick": 120, "vote": 60}
PHASES = {
    "turn": "Rack-O",
    "read": "The King (shows|is showing)",
    "pick": "The King is picking",
    "vote": "Vote for the funniest",
    "play": "Waiting for",
}
"""Each wait, with a pattern that marks it. Any other board is brief, or a deadline was missed."""


class Position(NamedTuple):
    round: int
    phase: str
    awaited: tuple[str, ...]
    """The names of the awaited players."""

    @staticmethod
    def shown(world, friends):
        screen = board(world)
        assert "discarded it" not in screen, "a turn timed out, as no player discards a drawn card"
        phases = (phase for phase, words in PHASES.items() if re.search(words, screen.text))
        phase = next(phases, screen.text)
        number = int(re.search(r"· (?:round|hand) (\d+)", screen.text)[1])
        return Position(number, phase, tuple(friend.name for friend in awaited(screen, friends)))

    def seconds(self, pace):
        """The full time of this wait."""
        return LIVE_SECONDS[self.phase] if pace == "live" else 48 * HOUR

    def after(self, mover, names, *, by_vote):
        """The positions that can follow when a player has done their part."""
        if others := tuple(name for name in self.awaited if name != mover):
            return [self._replace(awaited=others)]
        king = names[(self.round - 1) % len(names)]
        match self.phase:
            case "turn":
                following = names[(names.index(mover) + 1) % len(names)]
                new_hands = [Position(self.round + 1, "turn", (name,)) for name in names]
                return [self._replace(awaited=(following,)), *new_hands]
            case "play":
                return [Position(self.round, "read", (king,))]
            case "read" if by_vote:
                return [Position(self.round, "vote", names)]
            case "read":
                return [Position(self.round, "pick", (king,))]
        next_king = names[self.round % len(names)]
        return [Position(self.round + 1, "play", tuple(n for n in names if n != next_king))]
