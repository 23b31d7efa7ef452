"""Each of the random test's checks finds a fault that has been planted for it."""

import asyncio
from collections import defaultdict

import discord
import pytest

from bot.app import Rackbot
from bot.games.rackare import views
from bot.games.racko.game import Racko
from bot.moderation.holds import Holds
from tests.everything.run import SCENES, run_seed
from tests.support import planted_leaks as leaks
from tests.support.people import DAY

SEEDS = range(20)
"""Far more than it takes. The first failure ends a test."""


def forms_that_never_open(monkeypatch):
    async def send_modal(*_args):
        pass

    monkeypatch.setattr(discord.InteractionResponse, "send_modal", send_modal)


def forms_that_crash(monkeypatch):
    monkeypatch.delattr(discord.InteractionResponse, "send_modal")


def moves_that_change_nothing(monkeypatch):
    monkeypatch.setattr(Racko, "apply", staticmethod(lambda state, _seat, _move: state))


def tables_that_never_close(monkeypatch):
    monkeypatch.setattr("bot.tables.deadlines.IDLE_SECONDS", defaultdict(lambda: 10**9))


def a_message_each_day_for_ever(monkeypatch):
    setup = Rackbot.setup_hook

    async def greet_daily(bot):
        while True:
            await asyncio.sleep(DAY)
            await bot.guilds[0].text_channels[0].send("Good morning")

    async def setup_hook(bot):
        await setup(bot)
        bot.greeting = asyncio.create_task(greet_daily(bot))

    monkeypatch.setattr(Rackbot, "setup_hook", setup_hook)


def losers_named(monkeypatch):
    entry = views._entry
    monkeypatch.setattr(views, "_entry", lambda *args, named: entry(*args, named=True))


def everyone_may_post(monkeypatch):
    monkeypatch.setattr("cogs.server_rules.channels._can_post", lambda *_args: True)


def automod_overlooked(monkeypatch):
    monkeypatch.setattr("bot.moderation.writing.has_automod", lambda _features: False)


def written_cards_listed_everywhere(monkeypatch):
    monkeypatch.setattr("bot.scores.highlights._MAY_BE_SHOWN", "guild_id = ? AND (1 OR ? OR ?)")


def removals_compared_exactly(monkeypatch):
    monkeypatch.setattr("bot.decks.removed._words", str)


def forgotten_play_at_once(monkeypatch):
    monkeypatch.setattr(Holds, "forgotten_until", lambda _holds, _user_id: None)


PLANTED = [
    (forms_that_never_open, "Unanswered"),
    (forms_that_crash, "(?s)Logged as an error.*Told that something went wrong"),
    (moves_that_change_nothing, "Stuck: no tap"),
    (tables_that_never_close, "Stuck: these tables never end"),
    (a_message_each_day_for_ever, "Stuck: the bot goes on sending"),
    (leaks.kept_card_in_the_turn_log, "sees the hidden numbers"),
]
FOUND_IN_SCENES = [
    (leaks.hand_card_in_another_view, "sees the hidden cards"),
    (leaks.unread_sentence_in_the_kings_view, "sees the hidden cards"),
    (losers_named, "is named as the author"),
    (everyone_may_post, "^Rule 1"),
    (automod_overlooked, "^Rule 2"),
    (written_cards_listed_everywhere, "^Rule 3"),
    (removals_compared_exactly, "^Rule 4"),
    (forgotten_play_at_once, "^Rule 5"),
]
"""The rude member's scenes get to these faults sooner than random actions do."""


async def run_seeds(folder, actions, scenes):
    for seed in SEEDS:
        await run_seed(folder, seed, actions, scenes)


@pytest.mark.slow
@pytest.mark.parametrize(("plant", "words"), PLANTED, ids=[row[0].__name__ for row in PLANTED])
async def test_a_planted_fault_is_found(tmp_path, monkeypatch, plant, words):
    plant(monkeypatch)
    with pytest.raises(AssertionError, match=words) as failure:
        await run_seeds(tmp_path, actions=120, scenes=0)
    assert "Replay: SEEDS=" in failure.value.__notes__[-1]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("plant", "words"), FOUND_IN_SCENES, ids=[row[0].__name__ for row in FOUND_IN_SCENES]
)
async def test_a_planted_fault_is_found_in_the_scenes(tmp_path, monkeypatch, plant, words):
    plant(monkeypatch)
    with pytest.raises(AssertionError, match=words):
        await run_seeds(tmp_path, actions=0, scenes=SCENES)
