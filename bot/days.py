"""A server's days and months, which change at midnight in the server's time zone.

A *day* is a date, as the number of days since 1 January 1970. A *moment* is a Unix timestamp. A
*month* is a string such as "2026-03", so that months sort chronologically.
"""

import functools
from collections.abc import Container, Iterable
from datetime import date, datetime, time, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo, available_timezones

_FIRST_DATE = date(1970, 1, 1)


def date_of(day: int) -> date:
    return _FIRST_DATE + timedelta(days=day)


def first_date_of(month: str) -> date:
    return date.fromisoformat(f"{month}-01")


def month_before(month: str) -> str:
    return f"{first_date_of(month) - timedelta(days=1):%Y-%m}"


def continues_streak(last_day: int, day: int, excused: Container[int]) -> bool:
    """True if every day strictly between `last_day` and `day` is `excused`, or there is none."""
    return all(each in excused for each in range(last_day + 1, day))


class Calendar(NamedTuple):
    zone: str = "UTC"
    """The time zone's IANA name."""
    excused: tuple[int, ...] = ()
    """The days shortened by downtime or a change of time zone.

    Missing one does not end a streak.
    """

    def local(self, moment: float) -> datetime:
        return datetime.fromtimestamp(moment, ZoneInfo(self.zone))

    def day_at(self, moment: float) -> int:
        return (self.local(moment).date() - _FIRST_DATE).days

    def start_of(self, day: int) -> float:
        return datetime.combine(date_of(day), time(), ZoneInfo(self.zone)).timestamp()

    def month_at(self, moment: float) -> str:
        return f"{self.local(moment):%Y-%m}"

    def moved_to(self, zone: str, now: float) -> "Calendar":
        """Return the calendar in a new time zone.

        Days shortened by a move east become `excused`, so missing them does not end a daily streak.
        """
        moved, today = Calendar(zone), self.day_at(now)
        is_east = moved.start_of(today + 1) < self.start_of(today + 1)
        cut = range(today, moved.day_at(now) + 1) if is_east else ()
        return self._replace(zone=zone).excusing(cut)

    def excusing(self, days: Iterable[int]) -> "Calendar":
        """Return the calendar with these days excused: missing one does not end a daily streak.

        Only the latest 30 excused days are kept.
        """
        return self._replace(excused=tuple(sorted({*self.excused, *days})[-30:]))


@functools.cache
def _zone_names() -> dict[str, str]:
    """Return the IANA time zone names, keyed by their normalised form."""
    names = sorted(available_timezones() - {"localtime", "Factory"})
    return {_normalised(name): name for name in names}


def _normalised(name: str) -> str:
    return "_".join(name.casefold().split())


def search_zones(typed: str) -> list[str]:
    """Return the time zones whose names contain `typed`.

    The "Etc/" zones are omitted, because their signs mislead: "Etc/GMT+1" is an hour *behind* UTC.
    """
    wanted, names = _normalised(typed), _zone_names()
    return [name for key, name in names.items() if wanted in key and not key.startswith("etc/")]


def find_zone(typed: str) -> str | None:
    """Return the time zone with this name (in any case) or this unique city name, or None."""
    wanted = _normalised(typed)
    cities = [name for name in search_zones(typed) if _normalised(name).endswith(f"/{wanted}")]
    return _zone_names().get(wanted) or (cities[0] if len(cities) == 1 else None)
