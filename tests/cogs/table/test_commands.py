"""What both games share: lobbies, channels and rematches."""

import re

import pytest

from tests.support.players import king_round, rack
from tests.support.rackare_variants import use_prompts

both_games = pytest.mark.parametrize("game", ["racko", "rackare"])


@both_games
async def test_join_opens_a_default_lobby_and_then_takes_seats(world, game):
    ada, bo, cy = world.friends(3)
    await ada.slash(f"{game} join")
    await bo.slash(f"{game} join")
    await cy.click(world.board, "Join")
    await bo.click(world.board, "Leave")
    assert "Ada (host), Cy" in world.board
    assert {"Join", "Leave", "Add computer", "Deal"} <= set(world.board.enabled)


@both_games
async def test_board_brings_the_one_board_down(world, game):
    friends = world.friends(3)
    await world.start(game, friends)
    before = world.board
    await friends[1].member.send(world.channel, "where were we")
    await friends[1].slash(f"{game} board")
    [after] = world.screens()
    assert (after.text, after.id) == (before.text, world.channel.last_message.id)
    assert f"/{after.id})" in friends[0].view.markdown


@both_games
async def test_rules_are_for_the_caller_only(world, game):
    answer = await world.friend("Ada").slash(f"{game} rules")
    assert answer.ephemeral
    assert {"racko": "from low to high", "rackare": "funniest"}[game] in answer


async def test_help_names_both_games(world):
    answer = await world.friend("Ada").slash("help")
    assert "/racko start" in answer
    assert "/rackare start" in answer


async def test_one_player_sits_at_tables_in_several_channels(world):
    [ada] = world.friends(1)
    other = world.guild.create_text_channel("other")
    for channel in (world.channel, other):
        await ada.slash("racko start", channel, computers=1)
        await ada.slash("racko deal", channel)
    first, second = ada.dms
    assert rack(first) != rack(second)
    await ada.click(first, "Draw")
    assert ["You drew" in dm for dm in ada.dms] == [True, False]

    await ada.member.send_dm("hello?")
    assert [rack(dm) for dm in ada.dms] == [rack(first), rack(second)]
    assert min(dm.id for dm in ada.dms) > second.id


async def test_a_rematch_has_the_same_options_and_calls_the_same_players(world):
    ada, bo, cy = friends = world.friends(3)
    await world.start("rackare", friends, points_target=1, computers=1)
    await king_round(world, friends)
    await world.restart()
    lobby = await bo.click(world.board, "Rematch")
    assert "First to 1 point" in lobby
    assert "Bo (host), Abacus" in lobby
    assert sorted(lobby.pings) == [ada.id, cy.id]


async def test_rematches_go_on_through_the_prompts_not_yet_seen(world, monkeypatch):
    await use_prompts(world, monkeypatch, prompts=10)
    ada, bo, cy = friends = world.friends(3)
    await world.start("rackare", friends, points_target=1)
    prompts = []
    for _game in range(10):  # Shuffled afresh, they would all differ once in 2,800 times.
        prompts.append(re.search(r"### (.*)", world.board.text)[1])
        await king_round(world, friends)
        await ada.click(world.board, "Rematch")
        for friend in (bo, cy):
            await friend.click(world.board, "Join")
        await ada.click(world.board, "Deal")
    assert len(set(prompts)) == 10
