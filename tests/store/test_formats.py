"""A database of every format there has been opens, and each game in it is played to its end."""

import json
import shutil
import sqlite3
from contextlib import closing, suppress

import pytest

from bot.challenges import queries as challenges
from bot.daily import queries as dailies
from bot.daily_prompt import queries as prompts
from bot.decks.memory import fingerprint
from bot.decks.model import Prompt
from bot.nights import queries as nights
from bot.store import heard_cards, schema, suggestions
from bot.store.database import Database
from bot.store.servers import Servers, ServerSettings
from tests.support.phases import FOLDER, PHASES, cast
from tests.support.players import racko_turn
from tests.support.stored_fields import as_loaded, as_stored, lost

WHAT_NEXT = ("Resume", "Deal", "Read all", "A", "Cancel", "Play", "1", "2", "3")


def test_todays_format_is_kept():
    assert (FOLDER / f"{len(schema.migrations())}.sqlite").exists()


@pytest.mark.parametrize("file", sorted(FOLDER.glob("*.sqlite")), ids=lambda file: file.name)
async def test_every_stored_field_comes_back(tmp_path, file):
    path = shutil.copyfile(file, tmp_path / "rackbot.db")
    kept = as_stored(path)
    # One of the phases is a finished game. From format 8 there are the four of `play_elsewhere`,
    # and from format 13 a game night's lobby.
    assert len(kept) == len(PHASES) - 1 + 4 * (int(file.stem) >= 8) + (int(file.stem) >= 13)
    assert lost(kept, await as_loaded(path)) == {}


async def test_a_deck_that_was_removed_leaves_the_settings(tmp_path):
    path = shutil.copyfile(FOLDER / "6.sqlite", tmp_path / "rackbot.db")
    with closing(sqlite3.connect(path)) as connection, connection:
        settings = json.dumps({"pace": "relaxed", "decks": ["gone", "kept", "sv"]})
        connection.executemany("INSERT INTO servers VALUES (?, ?)", [(1, settings), (2, "{}")])
        connection.execute("INSERT INTO decks VALUES (1, 'kept', 0, ''), (2, 'gone', 0, '')")
    async with await Database.open(path) as database:
        await (servers := Servers(database)).load()
    assert servers[1] == ServerSettings(pace="relaxed", decks=("kept", "sv"))
    assert servers[2] == ServerSettings()


async def test_suggestions_and_heard_cards_come_back(tmp_path):
    path = shutil.copyfile(FOLDER / "7.sqlite", tmp_path / "rackbot.db")
    async with await Database.open(path) as database:
        [(guild_id,)] = await database.execute("SELECT DISTINCT guild_id FROM games")
        waiting = await suggestions.waiting(database, guild_id)
        heard = await heard_cards.load(database, guild_id)
    assert [(each.card, each.won) for each in waiting] == [
        (Prompt("Why?"), False),
        ("a written winner", True),
    ]
    assert {fingerprint(f"Prompt {n}: ___.") for n in range(10)} <= heard.keys()


async def test_daily_results_and_unanswered_challenges_come_back(tmp_path):
    path = shutil.copyfile(FOLDER / "8.sqlite", tmp_path / "rackbot.db")
    async with await Database.open(path) as database:
        [(guild_id, day)] = await database.execute(
            "SELECT DISTINCT guild_id, day FROM daily_players"
        )
        [(name, result)] = await dailies.of_server(database, guild_id, day)
        assert (name, result.streak) == ("Ada", 1)
        assert result.par == (await dailies.deal_of(database, day))[1]
        assert len(await challenges.unanswered(database, result.user_id)) == 1


async def test_the_daily_prompts_rounds_come_back(tmp_path):
    path = shutil.copyfile(FOLDER / "12.sqlite", tmp_path / "rackbot.db")
    async with await Database.open(path) as database:
        [(guild_id,)] = await database.execute("SELECT guild_id FROM prompt_channels")
        today, voting, counted = await prompts.rounds_on(database, guild_id)
        [player] = await prompts.players(database, today.id)
        [winner] = await prompts.entries(database, counted.id, most=1)
        votes = {
            each.answer.written: each.won for each in await prompts.entries(database, voting.id)
        }
        assert len(await prompts.pool(database, today.id)) == 40
    assert (player.name, player.answer.cards, player.played) == ("Cy", ("a daily latecomer",), True)
    assert (winner.answer.cards, winner.place) == (("a daily winner",), 1)
    assert votes == {("a daily hopeful",): 1, (): 0}


async def test_a_nights_link_comes_back(tmp_path):
    path = shutil.copyfile(FOLDER / "13.sqlite", tmp_path / "rackbot.db")
    async with await Database.open(path) as database:
        [guild_id] = await nights.servers(database)
        [link] = (await nights.of_server(database, guild_id)).values()
    assert (link.game, bool(link.opened_for)) == ("rackare", True)


async def next_move(world, friends, game):
    board = world.board
    if "Paused" in board and "Resume" not in board.buttons:
        return await friends[2].click(board, "Join")
    if "Deal" in board.buttons:
        for friend in friends[1:]:
            await friend.slash(f"{game} join")
    if label := next((label for label in WHAT_NEXT[:4] if label in board.enabled), None):
        return await friends[0].click(board, label)
    if board.reactions:
        for friend in friends:
            await friend.react(board, "B")
        return await world.wait(5)
    for friend in friends:
        with suppress(StopIteration):
            enabled = friend.view.moves
            if "Draw" in enabled:
                return await racko_turn(friend)
            return await friend.tap(
                next(label for label in (*WHAT_NEXT, *enabled[10:]) if label in enabled)
            )
    raise AssertionError(f"nobody can move: {board}")


@pytest.mark.slow
@pytest.mark.parametrize("file", sorted(FOLDER.iterdir()), ids=lambda file: file.name)
async def test_every_game_goes_on_from_where_it_stopped(world, file):
    stages = await cast(world)
    async with world.bot_down(seconds=4 * 24 * 3600):
        shutil.copyfile(file, world.path)
    await world.wait(60)
    assert len(await world.results()) == 2  # The finale's game is stored already.

    for name, words in PHASES.items():
        game = name.split()[0]
        world.channel, friends = stages[name]
        seen = [await friends[0].slash(f"{game} board"), *world.screens()]
        command = {"racko": "racko rack", "rackare": "rackare hand"}[game]
        seen += [await friend.slash(command) for friend in friends]
        assert any(words in screen for screen in seen), (name, seen)
        for _move in range(200):
            if "finished" in name or "final standings" in world.board:
                break
            await next_move(world, friends, game)
    assert len(await world.results()) == len(PHASES)
