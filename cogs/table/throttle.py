"""A limit on clicks, so that one person's mashing cannot use up everyone's requests."""

from collections import Counter
from collections.abc import Callable

from bot.errors import RefusalError
from bot.i18n import _

CLICKS_A_SECOND = 20


class Throttle:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._now = clock
        self._second = 0
        self._clicks: Counter[int] = Counter()

    def count(self, user_id: int) -> None:
        if (second := int(self._now())) != self._second:
            self._second, self._clicks = second, Counter()
        self._clicks[user_id] += 1
        if self._clicks[user_id] > CLICKS_A_SECOND:
            text = _("That is over {count} taps a second. Breathe, then try again.")
            raise RefusalError(text.format(count=CLICKS_A_SECOND))

    def reset(self, user_id: int) -> None:
        """Start the count again, after a click that moved a game on."""
        self._clicks.pop(user_id, None)
