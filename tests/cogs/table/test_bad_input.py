"""A command in the wrong place, at the wrong time or from the wrong person is refused."""

import pytest
import simcord

from tests.support.people import refused

SHARED = ["deal", "leave", "stop", "board"]
RACKO = [f"racko {name}" for name in [*SHARED, "rack"]]
RACKARE = [f"rackare {name}" for name in [*SHARED, "hand", "trade", "confess", "haiku"]]
NEED_CARDS = {
    "racko": ["rack"],
    "rackare": ["hand", "trade", "confess", "haiku"],
}
both_games = pytest.mark.parametrize("game", ["racko", "rackare"])


async def test_with_no_game_the_answer_says_how_to_start(world):
    [ada] = world.friends(1)
    for command in RACKO + RACKARE:
        button = (await refused(world, ada.slash(command))).buttons["New game"]
        assert button["custom_id"].endswith(command.split()[0])


async def test_in_a_dm_the_answer_points_to_a_channel(world):
    ada, *_ = friends = world.friends(3)
    await world.start("rackare", friends)
    for command in [*RACKO, *RACKARE, "rackare start", "rackare join"]:
        assert "channel" in await refused(world, ada.slash_in_dm(command))


@pytest.mark.parametrize(("game", "other"), [("racko", "rackare"), ("rackare", "racko")])
async def test_a_command_for_the_other_game_names_the_one_in_play(world, game, other):
    ada, bo, _cy = friends = world.friends(3)
    await world.start(game, friends)
    for name in ["start", "join"]:
        assert "My cards" in (await refused(world, ada.slash(f"{other} {name}"))).enabled
    for name in [*SHARED, *NEED_CARDS[other]]:
        assert f"/{game}" in await refused(world, ada.slash(f"{other} {name}"))
    assert "thread" in await refused(world, ada.slash(f"{other} kick", player=bo.member))


@both_games
async def test_in_a_lobby(world, game):
    ada, bo = world.friends(2)
    await ada.slash(f"{game} start")
    assert "This game needs" in await refused(world, ada.slash(f"{game} deal"))
    await bo.slash(f"{game} join")
    assert "already have a seat" in await refused(world, bo.slash(f"{game} join"))
    assert "Ask Ada" in await refused(world, bo.slash(f"{game} deal"))
    for label in ("Deal", "Add computer", "Options"):
        assert "Ask Ada" in await refused(world, bo.click(world.board, label))
    for name in NEED_CARDS[game]:
        assert "not dealt yet" in await refused(world, ada.slash(f"{game} {name}"))


@both_games
async def test_once_the_cards_are_dealt(world, game):
    ada, bo, cy, di = world.friends(4)
    await world.start(game, [ada, bo, cy])
    assert "already dealt" in await refused(world, ada.slash(f"{game} deal"))
    assert "leave" in await refused(world, ada.slash(f"{game} kick", player=ada.member))
    assert "Pick one" in await refused(world, ada.slash(f"{game} kick", player=di.member))


@both_games
async def test_from_someone_with_no_seat(world, game):
    *friends, di = world.friends(4)
    await world.start(game, friends)
    for name in ["leave", "stop", *NEED_CARDS[game]]:
        assert "not in this game" in await refused(world, di.slash(f"{game} {name}"))
    kick = di.slash(f"{game} kick", player=friends[0].member)
    assert "not in this game" in await refused(world, kick)
    assert "not in this game" in await refused(world, di.click(world.board, "My cards"))


@pytest.mark.parametrize(("game", "computers"), [("racko", 3), ("rackare", 18)])
async def test_a_full_table_suggests_a_thread(world, game, computers):
    ada, *others, last = world.friends(4)
    await ada.slash(f"{game} start", computers=computers)
    for friend in others:
        await friend.slash(f"{game} join")
    assert (await refused(world, last.click(world.board, "Join"))).enabled == ["In a thread"]
    assert "table is full" in await refused(world, ada.click(world.board, "Add computer"))


@pytest.mark.parametrize(
    ("game", "option", "least", "most"),
    [
        ("racko", "points_target", 5, 5000),
        ("racko", "hands_played", 1, 100),
        ("racko", "computers", 0, 3),
        ("rackare", "points_target", 1, 50),
        ("rackare", "computers", 0, 18),
    ],
)
async def test_discord_is_told_each_options_range(world, game, option, least, most):
    [ada] = world.friends(1)
    for value in (least - 1, most + 1):
        with pytest.raises(simcord.SetupError, match=option):
            await ada.slash(f"{game} start", **{option: value})
    for value in (least, most):
        assert "Ada (host)" in await ada.slash(f"{game} start", **{option: value})
        await ada.slash(f"{game} stop")


async def test_options_that_contradict_each_other(world):
    [ada] = world.friends(1)
    start = ada.slash("rackare start", pro=False, penalty="sing")
    assert "needs the pro rules" in await refused(world, start)
