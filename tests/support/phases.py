"""Games stopped in every phase, for the databases under tests/store/formats.

When a release changes the format, keep a database of the new one, and never remake an old one:

    uv run python -m tests.support.phases
"""

import asyncio
import tempfile
from pathlib import Path
from unittest import mock

import pytest

from bot.decks import shipped
from bot.decks.model import Symbol
from bot.store import schema
from tests.support import daily_prompt
from tests.support.daily import finish_daily, take_turn
from tests.support.decks import MANAGER
from tests.support.events import Events, link
from tests.support.forms import MODERATOR, strike, win_with, write
from tests.support.people import DAY
from tests.support.players import king, king_round, lay_all, racko_turn, whose_turn
from tests.support.rackare_rules import deck
from tests.support.rackare_variants import call_haiku, start_as_pros, write_poems
from tests.support.world import World

FOLDER = Path(__file__).parents[1] / "store" / "formats"

# Each phase, and words that its board or its first player's view shows. Add new ones last.
PHASES = {
    "racko lobby": "At the table",
    "racko turn": "discarded",
    "racko drawn": "You drew",
    "racko taken": "You took",
    "racko paused": "Paused",
    "racko motion": "wants to abandon",
    "rackare lobby": "Are you a pro",
    "rackare swap": "get rid of",
    "rackare play": "Played",
    "rackare confess": "will be told",
    "rackare read": "1 of 2",
    "rackare judge": "is picking",
    "rackare vote": "Vote for the funniest",
    "rackare tiebreak": "vote was a tie",
    "rackare short": "Paused",
    "rackare haiku": "best poem wins",
    "rackare finale": "This last poem is just for fun",
    "rackare finished": "There is no game",
}


async def cast(world):
    """A channel and three people for each phase. Ids follow the clock, so they are the same in
    every world, whatever the bot did while starting."""
    await world.wait(1000)
    guild = world.guild = world.env.create_guild()
    stages = {}
    for name in PHASES:
        stages[name] = guild.create_text_channel(name.replace(" ", "-")), world.friends(3)
        assert all(friend.member.user.dm_channel for friend in stages[name][1])
    await world.wait(1000)
    return stages


async def stop_racko(world, friends, phase):
    if phase == "lobby":
        return await friends[0].slash("racko start", hands_played=1, computers=1)
    await world.start("racko", friends, hands_played=1, pace="relaxed")
    await racko_turn(whose_turn(friends))
    mover = whose_turn(friends)
    if phase in {"drawn", "taken"}:
        await mover.tap(mover.view.moves[phase == "taken"])
    elif phase == "paused":
        await friends[0].more("Pause")
    elif phase == "motion":
        await mover.click(await mover.slash("racko stop"), "Abandon")
    return None


async def stop_rackare(world, friends, phase):
    ada, bo, cy = friends
    options = {"points_target": 1, "pace": "relaxed", "haiku": phase == "finale"}
    options["mode"] = "democracy" if phase in {"vote", "tiebreak"} else "king"
    if phase == "lobby":
        return await ada.slash("rackare start", penalty="Hum.", **options)
    if phase == "swap":
        return await start_as_pros(world, friends, **options)
    await world.start("rackare", friends, **options)
    if phase in {"read", "judge", "vote", "tiebreak"}:
        await lay_all(world, friends)
        await king(world, friends).tap("Next" if phase == "read" else "Read all")
    steps = {
        "play": [lambda: write(bo, "a written card"), lambda: bo.tap("Play")],
        "judge": [lambda: strike(world.friend("Mod", permissions=MODERATOR), "B ·")],
        "confess": [
            lambda: bo.tap("Confess", "3"),
            lambda: cy.slash("decks add", card="Why? (Pick 2) [swap]"),
        ],
        "vote": [lambda: ada.react(world.board, "A")],
        "tiebreak": [lambda: two_days_of_daily_prompt(world)],
        "short": [lambda: cy.slash("rackare leave")],
        "haiku": [lambda: call_haiku(friends[:2]), lambda: write_poems(friends)],
        "finale": [lambda: win_with(world, friends, bo, "a written winner")],
        "finished": [lambda: king_round(world, friends)],
    }
    for step in steps.get(phase, ()):
        await step()
    return None


async def play_elsewhere(world):
    """A finished daily hand, one that is under way, a challenge that waits, and a hint."""
    ada, bo = world.friends(2)
    world.channel = world.guild.create_text_channel("other")
    await finish_daily(ada)
    await take_turn(bo, await bo.slash("racko daily"))
    await ada.slash("racko challenge", player=bo.member)
    await bo.click(await bo.slash_in_dm("racko start", hints=True), "Hint")


async def two_days_of_daily_prompt(world):
    """A round that has been counted, one with a vote in it, and one with an answer."""
    ada, bo, cy = world.friends(3)
    channel = world.guild.create_text_channel("daily")
    await daily_prompt.answer(ada, "a daily winner", channel)
    await world.wait(DAY)
    await daily_prompt.vote(bo, "winner", channel=channel)
    await daily_prompt.answer(bo, "a daily hopeful", channel)
    await world.wait(DAY)
    await daily_prompt.vote(cy, "hopeful", channel=channel)
    await daily_prompt.answer(cy, "a daily latecomer", channel)


async def night_with_an_empty_lobby(world):
    ada, organiser = world.friend("Ada"), world.friend("Organiser", permissions=MANAGER)
    with pytest.MonkeyPatch.context() as monkeypatch:
        event = await Events(world, monkeypatch).make(after=1)
        await event.interest(ada)
        await link(organiser, event, channel=world.guild.create_text_channel("night"))
        await event.wait()


async def make(path):
    swapping = deck(prompts=10, answers=40, symbol=Symbol.SWAP)
    with mock.patch.object(shipped, "load", return_value=swapping):
        async with World(path) as world:
            stages = await cast(world)
            # The tie-break takes two days to reach, so it is set up before the others.
            for name in sorted(stages, key=lambda name: "tiebreak" not in name):
                game, phase = name.split()
                world.channel, friends = stages[name]
                await world.wait(5)  # DMs are opened a few at a time.
                await {"racko": stop_racko, "rackare": stop_rackare}[game](world, friends, phase)
            await play_elsewhere(world)
            await night_with_an_empty_lobby(world)
            target = FOLDER / f"{len(schema.migrations())}.sqlite"
            assert not target.exists(), f"{target} is kept as it is"
            await world.env.bot.services.database.back_up(target)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(make(Path(folder) / "rackbot.db"))
