"""What all leaderboards share: their length, their medals, and names that tell people apart."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence

from bot.i18n import _
from bot.text import escape_name, folded

ROWS = 10
MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def medal(place: int, *, earned: bool = True) -> str:
    return MEDALS[place] if earned and place in MEDALS else f"{place}\\."


def and_more(listed: Iterable[str], more: int) -> str:
    """A list, and how many have been left out of it."""
    first = ", ".join(listed)
    return _("{names} and {count} more").format(names=first, count=more) if more else first


def some_names(names: Sequence[str], shown: Callable[[str], str] = escape_name) -> str:
    """The first three names, and how many more there are."""
    return and_more(map(shown, names[:3]), len(names[3:]))


def listed_names(names: Mapping[int, str], caller: int | None) -> dict[int, str]:
    """Each user's name in a list. If two have the same, a mention follows, which pings nobody."""
    counts = Counter(map(folded, names.values()))

    def listed(user_id: int, name: str) -> str:
        if user_id == caller:
            return _("**{name}** (you)").format(name=escape_name(name))
        return escape_name(name) + f" (<@{user_id}>)" * (user_id > 0 and counts[folded(name)] > 1)

    return {user_id: listed(user_id, name) for user_id, name in names.items()}
