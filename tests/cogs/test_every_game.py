"""What every game must do, tried by commands and clicks alone. It runs on each registered game."""

import random
from pathlib import Path

import pytest

from bot.decks.library import DeckLibrary
from cogs import registry
from cogs.game_ui.options import Number
from tests.support import toy_game
from tests.support.decks import MANAGER
from tests.support.options import fields, open_options, submit
from tests.support.people import leave, nothing_changes, run_out, seconds_left, table_board


class Duel(toy_game.HighCard):
    name, seats = "duel", range(2, 3)


class DuelUI(toy_game.HighCardUI):
    """The toy game with no seat to spare."""

    game, title = Duel(), "Duel"


GAMES = [*registry.GAMES, toy_game.HighCardUI, DuelUI]
GREEN = 3


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    monkeypatch.setattr(registry, "GAMES", GAMES)


@pytest.fixture(params=GAMES, ids=lambda ui: ui.__name__)
def ui(request):
    return request.param(DeckLibrary(database=None))


@pytest.fixture
def friends(world, ui):
    """Three if the game allows it. The first manages the server."""
    count = min(max(3, ui.game.seats[0]), ui.game.seats[-1] - ui.has_computers)
    return [world.friend("Admin", permissions=MANAGER), *world.friends(count - 1)]


async def deal_shortest(world, ui, friends):
    """With a computer if there are any, as people who tap at random may never finish."""
    least = {each.name: each.allowed[0] for each in ui.options if isinstance(each, Number)}
    await world.start(
        ui.game.name, friends, **least | ({"computers": 1} if ui.has_computers else {})
    )


async def send_form(friend, form, text):
    [field] = [label["component"]["custom_id"] for label in form.modal["components"]]
    return friend.world.answer(await friend.member.user.submit_modal(form, {field: text}))


async def tap_at_random(friend, rng):
    """Vote if there is a ballot. Tap a green button, or else any. A form gets a word."""
    view, board = friend.view, friend.world.board
    if board.reactions:
        await friend.member.react(board.message, rng.choice(list(board.reactions)))
    green = [label for label in view.moves if view.buttons[label]["style"] == GREEN]
    if view.moves:
        label = rng.choice(rng.choice([green, green, view.moves]) or view.moves)
        result = await friend.member.user.click(view.message, label=label)
        assert result.acknowledged
        if result.modal:
            await send_form(friend, result, "hello")


async def play_to_the_end(world, friends):
    rng = random.Random(0)
    for tap in range(600):
        if "final standings" in world.board or "no result" in world.board:
            return
        await tap_at_random(friends[tap % len(friends)], rng)
        if tap % 10 == 9:
            await world.wait(5)  # A vote closes, and the limit on taps starts afresh.
        if tap % 50 == 2:
            await world.restart()
    raise AssertionError(f"the game did not end: {world.board}")


@pytest.mark.shipped_decks
async def test_it_is_played_to_the_end_over_restarts_and_scored(world, ui, friends):
    admin, guest, *_others = friends
    await deal_shortest(world, ui, friends)
    await play_to_the_end(world, friends)

    [result] = await world.results()
    assert result.game == ui.game.name
    assert all(player.name in world.board for player in result.players)
    assert any(player.won for player in result.players)
    assert guest.name in await admin.slash("scores leaderboard", game=ui.game.name)
    assert ui.title in await guest.slash("scores player")
    assert ui.title in await guest.slash("scores history")
    header = (await admin.slash("scores export")).files["scores.csv"].decode().splitlines()[0]
    assert set(result.players[0].stats) <= set(header.split(","))

    lobby = await guest.click(world.board, "Rematch")
    assert "Deal" in lobby.buttons
    assert set(lobby.pings) == {friend.id for friend in friends} - {guest.id}


async def test_it_is_in_the_help_and_explains_itself(world, ui, friends):
    assert f"/{ui.game.name} start" in await friends[0].slash("help")
    assert (await friends[0].slash(f"{ui.game.name} rules")).markdown == ui.rules


async def test_each_option_is_in_start_and_in_the_lobby(world, ui, friends):
    start = world.env.bot.tree.get_command(ui.game.name).get_command("start")
    assert [each.name for each in start.parameters] == [*(o.name for o in ui.options), "pace"]

    ada = friends[0]
    await ada.slash(f"{ui.game.name} join")
    assert ("Add computer" in world.board.buttons) == ui.has_computers
    form = await open_options(ada)
    values = (option["value"] for field in fields(form) for option in field.get("options", ()))
    on_form = {each["custom_id"] for each in fields(form)} | {each.split(":")[0] for each in values}
    on_form |= {name for preset in ui.presets for name in preset.values}
    assert {each.name for each in ui.options if not each.is_term} | {"pace"} <= on_form
    assert "two days a move" in await submit(ada, form, "Relaxed")


async def test_a_players_view_comes_by_dm_or_in_the_channel_and_to_nobody_else(world, ui, friends):
    await world.start(ui.game.name, friends)
    by_dm = friends[1].view
    here = await friends[1].slash(f"{ui.game.name} {ui.view_command}")
    assert here.ephemeral
    to_channel = "-# To play in the channel instead, tap My cards there."
    to_dm = "-# To get your cards by DM instead, send me any DM."
    assert by_dm.text.endswith(to_channel)
    assert here.text == by_dm.text.removesuffix(to_channel) + to_dm
    assert list(here.buttons) == list(by_dm.buttons)
    assert "not in this game" in await world.friend("Zed").click(world.board, "My cards")


async def test_it_goes_on_without_the_silent_and_then_pauses(world, ui, friends):
    await world.start(ui.game.name, friends)
    for _deadline in range(12):
        if "Paused" not in table_board(world):
            await run_out(world)
    assert "Paused" in table_board(world)
    assert any("I'm back" in friend.view.buttons for friend in friends)


async def test_a_pause_stops_the_clock(world, ui, friends):
    await world.start(ui.game.name, friends)
    left = seconds_left(world)
    await friends[0].more("Pause")
    with nothing_changes(world):
        await world.wait(5 * left)
    await friends[1].click(world.board, "Resume")
    assert seconds_left(world) == left


async def test_nobody_waits_for_a_leaver_and_a_leaver_cannot_win(world, ui, friends):
    await deal_shortest(world, ui, friends)
    await leave(friends[-1], ui.game.name)
    await play_to_the_end(world, friends[:-1])
    results = await world.results()
    assert results or len(friends) == ui.game.seats[0]
    for result in results:
        assert [(p.name, p.won) for p in result.players if p.departure] == [
            (friends[-1].name, False)
        ]


async def test_a_leader_who_leaves_does_not_win_on_points(world, monkeypatch):
    state = toy_game.State(hands=((1, 2, 3), (4, 5, 6), (7, 8, 9)), points=(0, 0, 0))
    monkeypatch.setattr(toy_game.HighCard, "start", lambda *_args: state)
    friends = world.friends(3)
    await world.start("highcard", friends, rounds=3)
    for _round in range(2):
        for friend in friends:
            await friend.tap(friend.view.enabled[0])
    assert "Cy 2" in world.board
    await friends[2].slash("highcard leave")
    await play_to_the_end(world, friends[:2])
    assert "Cy wins" not in world.board


async def test_a_number_on_the_form_of_options_has_a_stated_range(world):
    [ada] = world.friends(1)
    await ada.slash("highcard start")
    for bad in ("1", "11", "-7", "ten", "7.5", "²", ""):
        with nothing_changes(world):
            assert "from 2 to 10" in await submit(ada, await open_options(ada), rounds=bad)
    await submit(ada, await open_options(ada), rounds=" 10")
    assert "Rounds: 10" in world.board


async def test_a_latecomer_is_seated_or_told_to_wait(world, ui, friends):
    await world.start(ui.game.name, friends)
    answer = await world.friend("Zed").slash(f"{ui.game.name} join")
    assert ("You are in" if ui.game.joins_late else "already started") in answer
    assert ("Zed" in table_board(world)) == ui.game.joins_late


async def test_before_any_point_it_can_be_stopped_only_with_no_result(world, ui, friends):
    await world.start(ui.game.name, friends)
    for friend in friends[: len(friends) // 2 + 1]:
        offer = await friend.slash(f"{ui.game.name} stop")
        assert "Finish now" not in offer.buttons
        await friend.click(offer, "Abandon")
    assert "no result" in world.board
    assert await world.results() == []


async def test_in_a_dm_it_is_dealt_at_once_or_asks_for_company(world, ui, friends):
    answer = await friends[0].slash_in_dm(f"{ui.game.name} start")
    assert answer.enabled if ui.game.fewest_people == 1 else "needs more people" in answer


async def test_a_move_carries_text_which_stays_text_over_a_restart(world):
    friends = world.friends(2)
    await world.start("highcard", friends)
    bo = friends[1]
    form = await bo.member.user.click(bo.view.message, label="Boast")
    assert "needs words" in await send_form(bo, form, " \u200b")
    form = await bo.member.user.click(bo.view.message, label="Boast")
    await world.restart()
    await send_form(bo, form, "**I** win,\n@everyone: 7")
    assert r"\*\*I\*\* win, \@everyone: 7" in world.board.markdown


def test_the_toy_game_is_short():
    assert len(Path(toy_game.__file__).read_text(encoding="utf-8").splitlines()) <= 150


async def test_the_host_cannot_change_the_pace_alone_once_others_have_moved(world, ui, friends):
    await deal_shortest(world, ui, friends)
    rng = random.Random(0)
    for friend in friends * 2:
        await tap_at_random(friend, rng)
    await friends[0].more("Play slower")
    assert [screen for screen in world.screens() if "Agree" in screen.buttons]
