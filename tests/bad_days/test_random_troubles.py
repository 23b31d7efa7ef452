"""Whole games at random, through storms of troubles, checked after each by what players see."""

import random

import pytest

from bot.games.rackare.phases import BEGIN_SECONDS
from tests.bad_days.party import Party
from tests.bad_days.seen import time_left
from tests.bad_days.storm import SPARE_SECONDS, Storm

SEEDS = 24
RACKO_STORMS = 5


async def calm_move(party):
    """Make a move with nothing in its way, and let some of the next wait go by."""
    await Storm(party).reopen()
    mover = party.rng.choice(party.movers())
    assert await party.move(mover), f"{mover.name} could not move"
    await party.check(patient=False)
    if not party.over and party.reads_itself(party.position) and party.rng.random() < 0.3:
        party.note("the King leaves the reading to the bot")
        await party.wait(BEGIN_SECONDS)
        await party.check(patient=False)
        assert party.position.phase != "read"
    if not party.over:
        left = time_left(party.world)
        seconds = party.rng.choice([0, party.rng.random(), 1]) * max(0, left - SPARE_SECONDS - 10)
        party.note(f"{party.position}, {left} s left, thinks for {int(seconds)} s")
        await party.wait(int(seconds))
        party.set_clock(time_left(party.world))


async def play(party):
    await party.start()
    storms = 0
    while not party.over:
        await calm_move(party)
        if not party.over:
            storm, storms = Storm(party), storms + 1
            ends = party.game == "racko" and storms == RACKO_STORMS
            await storm.blow(last_act=party.forfeit if ends else None)
            await party.check(patient=storm.has_failed)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(SEEDS))
async def test_clocks_reminders_and_delivery_hold_through_any_troubles(world, troubles, seed):
    rng = random.Random(seed)
    game, pace = ("racko", "king", "democracy")[seed % 3], ("live", "relaxed")[seed // 3 % 2]
    party = Party(world, troubles, rng, game, pace)
    await troubles.move_to(("text", "thread")[seed // 6 % 2], party.friends)
    closed = [friend for friend in party.friends if rng.random() < 0.3]
    for friend in closed:
        troubles.close_dms(friend)
    if flagged := rng.random() < 0.1:
        troubles.flag_bot()
    party.note(f"{game}, {pace}, closed DMs: {[f.name for f in closed]}, flagged: {flagged}")
    try:
        await play(party)
    except AssertionError as error:
        error.add_note("\n".join(party.story))
        raise
    assert all(ring.content for ring in troubles.phones.rings), "a phone rang with no text"
