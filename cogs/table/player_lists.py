"""Keeping a list of players short, however many have left the game."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from bot.i18n import ngettext

T = TypeVar("T")

LEAVERS_NAMED = 3


def limit_leavers(
    ranked: Sequence[T], has_left: Callable[[T], object]
) -> tuple[list[T], list[str]]:
    """The players less all but the first few leavers, and a text for those left out, if any."""
    unnamed = [at for at, player in enumerate(ranked) if has_left(player)][LEAVERS_NAMED:]
    named = [player for at, player in enumerate(ranked) if at not in unnamed]
    if not unnamed:
        return named, []
    text = ngettext("{count} other has left", "{count} others have left", len(unnamed))
    return named, [text.format(count=len(unnamed))]
