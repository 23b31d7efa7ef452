"""What all leaderboards share: the number of rows, the medals, and the formatting of names."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence

from bot.i18n import _
from bot.text import escape_name, folded

ROWS = 10
MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def medal(place: int, *, earned: bool = True) -> str:
    return MEDALS[place] if earned and place in MEDALS else f"{place}\\."


def and_more(listed: Iterable[str], more: int) -> str:
    """Join the items with commas, and add "and N more" if `more` is not 0."""
    first = ", ".join(listed)
    return _("{names} and {count} more").format(names=first, count=more) if more else first


def some_names(names: Sequence[str], shown: Callable[[str], str] = escape_name) -> str:
    """Format the first three names, followed by "and N more" if there are others."""
    return and_more(map(shown, names[:3]), len(names[3:]))


def listed_names(names: Mapping[int, str], caller: int | None) -> dict[int, str]:
    """Format each user's name for a leaderboard, by user id. The `caller` is marked "(you)".

    A name that two users share is followed by a mention, which pings nobody.
    """
    counts = Counter(map(folded, names.values()))

    def listed(user_id: int, name: str) -> str:
        if user_id == caller:
            return _("**{name}** (you)").format(name=escape_name(name))
        if user_id > 0 and counts[folded(name)] > 1:
            return f"{escape_name(name)} (<@{user_id}>)"
        return escape_name(name)

    return {user_id: listed(user_id, name) for user_id, name in names.items()}
