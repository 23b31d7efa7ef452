"""The state of the sending to one channel or player: what is pending, and when to retry."""

import asyncio
from dataclasses import dataclass

STUCK_FAILURES, STUCK_SECONDS = 3, 3
"""A send queue is stuck after this many failures in a row, or after failing for this long."""
LONGEST_BACKOFF_SECONDS = 3600


@dataclass(slots=True, eq=False)
class SendQueue:
    """The state of the task that updates one channel's or one player's messages, one by one.

    Each recipient has its own queue, so a slow one delays no other. It holds no list of requests:
    each run compares the layouts with the record of what was sent.
    """

    running: bool = False
    dirty: bool = False
    """True if something has changed since the queue's last run began, so it must run again."""
    urgent: bool = False
    """True if the pending update is sent before non-urgent ones, as when a player must move."""
    failures: int = 0
    blocked: bool = False
    """True if the last failure will last until a person fixes it, such as a missing permission."""
    only_cleaning_up: bool = False
    """True if the last failure was only in tidying up, such as deleting an old message.

    The current messages were up to date, so the next update is sent without waiting for the retry.
    """
    behind_since: float | None = None
    """The Unix time since which the messages have lagged behind the table. None if up to date."""
    needed: bool = False
    """True if the players cannot go on until this queue's pending update reaches Discord.

    That is so for a new round's public message, and for the messages and reactions used to vote.
    """
    stuck: bool = False
    """True if sending has failed `STUCK_FAILURES` times in a row, or for `STUCK_SECONDS`."""
    timer: asyncio.TimerHandle | None = None
    """The timer for the retry after a failure."""

    def catch_up(self) -> None:
        """Record that the messages now match the table, and so are no longer late or stuck."""
        self.behind_since, self.needed, self.stuck = None, False, False

    def note_failure(self, now: float, *, blocked: bool) -> None:
        if self.only_cleaning_up and self.behind_since:
            self.failures = 0
        self.failures += 1
        self.only_cleaning_up = self.behind_since is None
        self.blocked = blocked and not self.only_cleaning_up
        if self.behind_since:
            long = now >= self.behind_since + STUCK_SECONDS
            self.stuck |= long or self.failures >= STUCK_FAILURES

    @property
    def backoff(self) -> float:
        """The seconds until a retry: 1, 2, 4... up to a minute, then 10% longer each time."""
        if self.failures < 7:
            return 2.0 ** (self.failures - 1)
        return min(60 * 1.1 ** min(self.failures - 7, 100), LONGEST_BACKOFF_SECONDS)

    def cancel_timer(self) -> None:
        if self.timer:
            self.timer.cancel()
            self.timer = None
