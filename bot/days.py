"""A server's days and months, which turn at midnight in its time zone.

A *day* is a date, counted from 1 January 1970. A *moment* is in seconds since then, in UTC.
A *month* is a text such as "2026-03", so that months sort in the order of time.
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
    """True if no day was missed between these two, other than the `excused` ones."""
    return all(each in excused for each in range(last_day + 1, day))


class Calendar(NamedTuple):
    zone: str = "UTC"
    """The time zone's IANA name."""
    excused: tuple[int, ...] = ()
    """The days that a change of zone or downtime has cut short. Missing one ends no streak."""

    def local(self, moment: float) -> datetime:
        return datetime.fromtimestamp(moment, ZoneInfo(self.zone))

    def day_at(self, moment: float) -> int:
        return (self.local(moment).date() - _FIRST_DATE).days

    def start_of(self, day: int) -> float:
        return datetime.combine(date_of(day), time(), ZoneInfo(self.zone)).timestamp()

    def month_at(self, moment: float) -> str:
        return f"{self.local(moment):%Y-%m}"

    def moved_to(self, zone: str, now: float) -> "Calendar":
        """The calendar after a change of zone. A change to the east excuses the days it cuts."""
        moved, today = Calendar(zone), self.day_at(now)
        is_east = moved.start_of(today + 1) < self.start_of(today + 1)
        cut = range(today, moved.day_at(now) + 1) if is_east else ()
        return self._replace(zone=zone).excusing(cut)

    def excusing(self, days: Iterable[int]) -> "Calendar":
        """The calendar with these days excused too. It keeps the latest 30."""
        return self._replace(excused=tuple(sorted({*self.excused, *days})[-30:]))


@functools.cache
def _zone_names() -> dict[str, str]:
    """The IANA names, each under the form in which it is compared with what was typed."""
    names = sorted(available_timezones() - {"localtime", "Factory"})
    return {_compared(name): name for name in names}


def _compared(name: str) -> str:
    return "_".join(name.casefold().split())


def search_zones(typed: str) -> list[str]:
    """The zones whose names have this text, but not "Etc/GMT+1", which is an hour *behind* UTC."""
    wanted, names = _compared(typed), _zone_names()
    return [name for key, name in names.items() if wanted in key and not key.startswith("etc/")]


def find_zone(typed: str) -> str | None:
    """The zone with this name, in any case, or the only one that is named for this city."""
    wanted = _compared(typed)
    cities = [name for name in search_zones(typed) if _compared(name).endswith(f"/{wanted}")]
    return _zone_names().get(wanted) or (cities[0] if len(cities) == 1 else None)
