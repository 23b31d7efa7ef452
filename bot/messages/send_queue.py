"""The state of one channel's or player's requests: how far behind, and when to try again."""

import asyncio
from dataclasses import dataclass

STUCK_FAILURES, STUCK_SECONDS = 3, 3
"""A queue is stuck once it has failed so often in a row, or for so long."""
LONGEST_BACKOFF_SECONDS = 3600


@dataclass(slots=True, eq=False)
class SendQueue:
    """The requests for one channel or player, which go in turn. A slow queue holds up no other."""

    running: bool = False
    dirty: bool = False
    """Whether something has changed since it last began to compare."""
    urgent: bool = False
    """Whether somebody needs that change in order to move, so that no budget holds it back."""
    failures: int = 0
    blocked: bool = False
    """Whether its last failure needs somebody to act, as a lost permission does."""
    only_tidying: bool = False
    """Whether its last failure came after everything was shown. That holds nothing up."""
    behind_since: float | None = None
    """When it began on the change that it has yet to show."""
    needed: bool = False
    """Whether nobody can move until that is shown, as with a new round's board or a ballot."""
    stuck: bool = False
    """Whether showing it has failed for more than a moment."""
    timer: asyncio.TimerHandle | None = None
    """Its next start, after a failure."""

    def catch_up(self) -> None:
        self.behind_since, self.needed, self.stuck = None, False, False

    def note_failure(self, now: float, *, blocked: bool) -> None:
        if self.only_tidying and self.behind_since:
            self.failures = 0
        self.failures += 1
        self.only_tidying = self.behind_since is None
        self.blocked = blocked and not self.only_tidying
        if self.behind_since:
            long = now >= self.behind_since + STUCK_SECONDS
            self.stuck |= long or self.failures >= STUCK_FAILURES

    @property
    def backoff(self) -> float:
        """The seconds until a retry: 1, 2, 4... up to a minute, then a tenth longer each time."""
        if self.failures < 7:
            return 2.0 ** (self.failures - 1)
        return min(60 * 1.1 ** min(self.failures - 7, 100), LONGEST_BACKOFF_SECONDS)

    def cancel_timer(self) -> None:
        if self.timer:
            self.timer.cancel()
            self.timer = None
