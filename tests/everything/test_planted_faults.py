"""Each of the random test's checks finds a fault that has been planted for it."""

import asyncio
from collections import defaultdict

import discord
import pytest

from bot.app import Rackbot
from bot.games.rackare import views
from bot.games.racko.game import Racko
from tests.everything.run import run_seed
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


PLANTED = [
    (forms_that_never_open, "Unanswered"),
    (forms_that_crash, "(?s)Logged as an error.*Told that something went wrong"),
    (moves_that_change_nothing, "Stuck: no tap"),
    (tables_that_never_close, "Stuck: these tables never end"),
    (a_message_each_day_for_ever, "Stuck: the bot goes on sending"),
    (leaks.kept_card_in_the_turn_log, "sees the hidden numbers"),
    (leaks.hand_card_in_another_view, "sees the hidden cards"),
    (leaks.unread_sentence_in_the_kings_view, "sees the hidden cards"),
    (losers_named, "is named as the author"),
]


@pytest.mark.slow
@pytest.mark.parametrize(("plant", "words"), PLANTED, ids=[row[0].__name__ for row in PLANTED])
async def test_a_planted_fault_is_found(tmp_path, monkeypatch, plant, words):
    async def run_seeds():
        for seed in SEEDS:
            await run_seed(tmp_path, seed, actions=120)

    plant(monkeypatch)
    with pytest.raises(AssertionError, match=words) as failure:
        await run_seeds()
    assert "Replay: SEEDS=" in failure.value.__notes__[-1]
