"""Members use whatever they see, at random. `run.py` has what must hold meanwhile.

For other seeds: `SEEDS=100-199 python3 dev.py test tests/everything -k holds`, or `SEEDS=7`.
"""

import os
from collections import Counter

import pytest

from tests.everything.client import kind_of
from tests.everything.record import REMOVALS
from tests.everything.run import run_seed

FIRST, _, LAST = os.environ.get("SEEDS", "0-2").partition("-")
SLOW_SEEDS = range(3, 40)
FEWEST_SLOW_SEEDS = 6
FEWEST_KINDS = 60
"""How many kinds of button and menu must get a tap. The slow seeds reach about 80."""
SITUATIONS = {
    *(f"typed while {each}" for each in ("muted", "timed out", "off the server", "barred")),
    "typed while under AutoMod",
    "typed in a DM, and may not be shown",
    "Play on a card that may not be shown",
    *(f"{each} that may not be shown" for each in ("card", "penalty", "suggestion")),
    *(f"card shown in {each}" for each in ("its channel", "a DM", "a review", "a shared list")),
    *(f"card shown in {each}" for each in ("a daily screen", "the day's post")),
    "penalty shown in a thread",
    "suggestion shown in a review",
    "adult card put in a deck",
    *(f"removed by {each}" for each in REMOVALS),
    "removed text typed again",
    "removed text was in a shared list",
    *(f"{each} while forgotten" for each in ("join", "laugh", "challenge", "daily hand")),
    "daily prompt while forgotten",
    "join after a kick and forget-me",
}
"""What must come up, or a check in `rules.py` would pass for having nothing to judge."""


@pytest.mark.parametrize("seed", range(int(FIRST), int(LAST or FIRST) + 1))
async def test_everything_holds(tmp_path, seed):
    await run_seed(tmp_path, seed)


@pytest.mark.slow
@pytest.mark.timeout(900)
async def test_more_seeds_reach_every_command_ending_and_situation(tmp_path):
    """Seeds are added until all is reached, so that a change of the cards cannot fail this."""
    tried, reached, kinds, finished = Counter(), Counter(), set(), set()
    for count, seed in enumerate(SLOW_SEEDS, start=1):
        run = await run_seed(tmp_path, seed)
        tried += run.members.tried
        reached += run.rules.reached
        finished.update(run.secrets.finished.values())
        kinds.update(kind_of(c["custom_id"]) for v in run.client.versions for c in v.controls)
        missing = {f"/{name}" for name in run.client.registered()} - set(tried)
        missing |= {"racko", "rackare", "solitaire"} - finished
        missing |= SITUATIONS - set(reached)
        if len(kinds & set(tried)) < FEWEST_KINDS:
            missing |= {"enough kinds of button", *kinds} - set(tried)
        if count >= FEWEST_SLOW_SEEDS and not missing:
            break
    assert not missing


@pytest.mark.slow
async def test_a_seed_replays_exactly(tmp_path_factory):
    first, second = [await run_seed(tmp_path_factory.mktemp("run"), 0, 100, 3) for _run in range(2)]
    assert first.members.story == second.members.story
    assert [(each.message.id, each.lines, each.ids) for each in first.client.versions] == [
        (each.message.id, each.lines, each.ids) for each in second.client.versions
    ]
