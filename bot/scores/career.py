"""A *career* is the sum of one person's results at one of the bot's games, on one server.

This module defines it, and adds a finished game's result to it.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from bot.days import Calendar
from bot.games.types import Standing
from bot.scores import rating
from bot.scores.rating import Skill
from bot.store.results import PlayerResult, Result


class Record(NamedTuple):
    """How often a player finished ahead of, level with and behind one opponent."""

    won: int = 0
    drawn: int = 0
    lost: int = 0

    def plus(self, mine: PlayerResult, theirs: PlayerResult) -> "Record":
        me, they = placing(mine), placing(theirs)
        if me < they:
            return self._replace(won=self.won + 1)
        if me == they:
            return self._replace(drawn=self.drawn + 1)
        return self._replace(lost=self.lost + 1)


@dataclass(slots=True)
class Career:
    name: str = ""
    skill: Skill | None = None
    wins: int = 0
    games: int = 0
    last_played: str = ""
    """When the player's latest game finished, in the same format as `Result.finished_at`."""
    months: dict[str, tuple[int, int]] = field(default_factory=dict)
    """The player's `(wins, games)` by month, such as "2026-03", in the server's time zone."""
    streak: int = 0
    best_streak: int = 0
    stats: dict[str, int] = field(default_factory=dict)
    people: dict[int, Record] = field(default_factory=dict)
    levels: dict[str, Record] = field(default_factory=dict)

    def add_stats(self, stats: Mapping[str, int], counted: Mapping[str, int]) -> None:
        """Add a game's `stats` to the totals, minus `counted`, which was added for it earlier.

        A statistic whose name starts with "best_" keeps its maximum instead of being summed.
        """
        for name, value in stats.items():
            old = self.stats.get(name, 0)
            more = value - counted.get(name, 0)
            self.stats[name] = max(old, value) if name.startswith("best_") else old + more


def placing(player: PlayerResult | Standing) -> tuple[bool, bool, int]:
    """Return the sort key that orders a game's players from best to worst."""
    return not player.won, player.forfeited, -player.total_points


def rated_places(result: Result) -> dict[int, int]:
    """Return each rated person's place in a game, by user id, where 0 is first.

    Players who forfeited all tie for last. The result is empty if the game changes no ratings.
    """
    keys = {
        player.user_id: (True, True, 0) if player.forfeited else placing(player)
        for player in result.players
        if player.user_id and player.rated
    }
    if not result.rated or len(keys) <= 1:
        return {}
    return {user: sum(other < key for other in keys.values()) for user, key in keys.items()}


def _add_to_career(career: Career, player: PlayerResult, result: Result, month: str) -> None:
    career.name, career.last_played = player.name, result.finished_at
    new_wins = 1 if player.won else 0
    career.wins += new_wins
    career.games += 1
    wins, games = career.months.get(month, (0, 0))
    career.months[month] = wins + new_wins, games + 1
    career.streak = career.streak + 1 if player.won else 0
    career.best_streak = max(career.best_streak, career.streak)
    career.add_stats({"total_points": player.total_points, **player.stats}, counted={})
    for other in result.players:
        if other.user_id and other is not player:
            record = career.people.get(other.user_id, Record())
            career.people[other.user_id] = record.plus(player, other)
    computers = [other for other in result.players if other.user_id is None]
    if computers and (level := str(result.params.get("level") or "")):
        record = career.levels.get(level, Record())
        career.levels[level] = record.plus(player, min(computers, key=placing))


def add(careers: dict[int, Career], result: Result, calendar: Calendar) -> Result:
    """Add a game to its players' careers, in place. Return the result with the rating changes."""
    month = calendar.month_at(result.moment)
    for player in result.players:
        if player.user_id:
            _add_to_career(careers.setdefault(player.user_id, Career()), player, result, month)
    places = rated_places(result)
    before = {user: careers[user].skill or Skill() for user in places}
    changes = {}
    for user, skill in rating.rate(before, places).items():
        careers[user].skill = skill
        changes[user] = round(before[user].rating), round(skill.rating)
    players = (replace(each, ratings=changes.get(each.user_id or 0)) for each in result.players)
    return replace(result, players=tuple(players))
