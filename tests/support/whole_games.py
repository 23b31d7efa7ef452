"""Whole games, and a count of them that is made from the screens and kept apart from the bot's."""

import re
from collections import Counter, defaultdict
from itertools import permutations

from tests.support.people import leave
from tests.support.players import finish_racko, king_round, points


async def rackare(world, friends, winners, **options):
    """Play until the game ends. Each round goes to the first of `winners` who is not King."""
    await world.start("rackare", friends, **{"points_target": 3} | options)
    return await play_on(world, friends, winners)


async def play_on(world, friends, winners):
    rounds = Counter()
    while "final standings" not in world.board:
        favourite = next(each for each in winners if f"{each.name} is King" not in world.board)
        rounds[await king_round(world, friends, favourite)] += 1
    return {friend: rounds[friend] for friend in friends}


async def racko(world, friends, **options):
    await world.start("racko", friends, **{"hands_played": 3} | options)
    await finish_racko(world, friends)
    return {friend: points(world.board, friend) for friend in friends}


async def forfeit(world, winner, leaver, **options):
    await world.start("racko", [winner, leaver], **options)
    await leave(leaver)
    return {winner: 0, leaver: -1}


class Count:
    def __init__(self):
        self.ratings, self.rated_games = defaultdict(lambda: 1000), Counter()
        self.outcomes = defaultdict(str)

    def add(self, scores, rated=True):
        for friend, score in scores.items():
            self.outcomes[friend] += "W" if score == max(scores.values()) else "L"
        if rated:
            before = self.ratings.copy()
            for one, other in permutations(scores, 2):
                got = (1 + (scores[one] > scores[other]) - (scores[one] < scores[other])) / 2
                expected = 1 / (1 + 10 ** ((before[other] - before[one]) / 400))
                stake = max(20, 800 / (8 + self.rated_games[one]))
                self.ratings[one] += stake * (got - expected) / (len(scores) - 1)
            self.rated_games.update(list(scores))

    def rating(self, friend):
        return round(self.ratings[friend])

    def record(self, friend):
        return f"won {self.outcomes[friend].count('W')} of {len(self.outcomes[friend])} game"

    def streaks(self, friend):
        runs = self.outcomes[friend].split("L")
        return f"{len(runs[-1])} now, {max(map(len, runs))} at best"


async def ratings(friend, game):
    """Those on the all-time leaderboard, by name, in its order."""
    board = await friend.slash("scores leaderboard", game=game, period="all")
    lines = re.findall(r"^\S+ (.+?)(?: \(you\))? · (\d+) · won", board.text, re.MULTILINE)
    return {name: int(rating) for name, rating in lines}


async def stored_and_rebuilt(world):
    services = world.env.bot.services
    careers = "SELECT * FROM careers ORDER BY guild_id, game, user_id"
    stored = await services.database.execute(careers)
    await services.database.execute("DELETE FROM careers")
    await services.database.execute(
        "INSERT INTO stale_careers SELECT DISTINCT coalesce(guild_id, 0) FROM results"
    )
    await world.restart()
    return stored, await world.env.bot.services.database.execute(careers)
