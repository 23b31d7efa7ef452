"""`/scores remove`, `/scores forget-me`, and a server that removes the bot."""

import re

import pytest

from tests.support.decks import MANAGER, bring
from tests.support.players import king, king_round, lay, past_result, racko_turn, writers
from tests.support.whole_games import Count, forfeit, play_on, rackare, ratings, stored_and_rebuilt

DAY = 24 * 3600


@pytest.fixture
def admin(world):
    return world.friend("Admin", permissions=MANAGER)


async def test_removing_a_game_rates_the_rest_afresh(world, admin):
    ada, bo, cy = world.friends(3)
    games = [await forfeit(world, *pair) for pair in ((ada, bo), (bo, cy), (cy, ada))]
    code = re.findall(r"#\w+", (await ada.slash("scores history")).text)[1]
    assert "Manage Server" in await ada.slash("scores remove", game=code)
    question = await admin.slash("scores remove", game=code)
    assert "🏆 Bo" in question
    await admin.click(question, "Cancel")
    assert len(await world.results()) == 3
    await admin.click(await admin.slash("scores remove", game=code), "Remove")
    count = Count()
    count.add(games[0])
    count.add(games[2])
    assert await ratings(ada, "racko") == {f.name: count.rating(f) for f in (ada, bo, cy)}


async def test_removing_a_sentence_a_player_and_everything(world, admin):
    ada, bo, cy = friends = world.friends(3)
    scores = await rackare(world, friends, [bo, cy])
    assert "Give one of" in await admin.slash("scores remove")
    await admin.click(await admin.slash("scores remove", sentence=2), "Remove")
    assert re.findall(r"#(\d)", (await ada.slash("scores best")).text) == ["4", "3", "1"]

    await admin.click(await admin.slash("scores remove", player=bo.member), "Remove")
    count = Count()
    count.add({ada: scores[ada], cy: scores[cy]})
    assert await ratings(ada, "rackare") == {"Cy": count.rating(cy), "Ada": count.rating(ada)}
    assert "Bo" not in await ada.slash("scores history")
    assert "No winning sentences" in await ada.slash("scores best")

    await admin.click(await admin.slash("scores remove", everything=True), "Reset scores")
    assert await world.results() == []
    assert "Nobody yet" in await ada.slash("scores leaderboard", game="rackare")


async def test_a_game_that_is_removed_during_its_finale_stays_removed(world, admin):
    friends = world.friends(3)
    await world.start("rackare", friends, points_target=1, haiku=True)
    await king_round(world, friends)
    await admin.click(await admin.slash("scores remove", everything=True), "Reset scores")
    await friends[0].tap("Confess", "1", "Confess 1 card")
    assert await world.results() == []


async def test_a_forgotten_player_is_found_in_no_table_and_the_others_stand(world, admin):
    ada, bo, cy = others = world.friends(3)
    shy = world.friend("Zebulon")
    await rackare(world, [*others, shy], [shy, ada], king=shy.member)
    finished = world.board
    await shy.slash_in_dm("racko start", hands_played=1)
    while "Draw" in shy.dms[-1].enabled:
        await racko_turn(shy)
    await shy.slash_in_dm("racko start")
    await ada.click(finished, "Rematch")  # which calls Zebulon, and has him King first
    channels = {name: world.guild.create_text_channel(name) for name in ("duel", "party", "lobby")}
    world.channel = channels["duel"]
    await world.start("racko", [shy, bo])
    world.channel = channels["lobby"]
    await shy.slash("rackare start", penalty="Sing.")
    await ada.click(world.board, "Join")
    world.channel = channels["party"]
    await world.start("rackare", [shy, *others], points_target=3)
    await king_round(world, [shy, *others], shy)
    before = await ratings(ada, "rackare")

    question = await shy.slash("scores forget-me")
    assert b"Zebulon" in await world.dump()
    await shy.click(question, "Forget me")
    files = b"".join(file.read_bytes() for file in world.path.parent.glob("rackbot.db*"))
    for trace in (shy.name, shy.id, shy.member.user.dm_channel.id):
        assert str(trace).encode() not in await world.dump()
        assert str(trace).encode() not in files
    assert shy.id.to_bytes(8) not in files

    after = await ratings(ada, "rackare")
    assert list(after.values()) == list(before.values())
    assert all(after[friend.name] == before[friend.name] for friend in others)
    assert "Bo (you) · won 1 of 1" in await bo.slash("scores leaderboard", game="racko")
    await play_on(world, others, [bo, cy])
    await ada.click(world.board, "Rematch")
    assert b"Zebulon" not in await world.dump()
    stored, rebuilt = await stored_and_rebuilt(world)
    assert stored == rebuilt
    assert {p.public_id for r in await world.results() for p in r.players} == {
        *(friend.id for friend in others),
        None,
    }


@pytest.mark.parametrize("down", [False, True], ids=["seen", "while down"])
async def test_a_servers_data_goes_30_days_after_the_bot_is_removed(world, admin, down):
    friends, gone = world.friends(3), world.guild
    await bring(admin, "quokka")
    await admin.slash("decks hide", card="quokka 11")
    await admin.slash("settings", decks="quokka")
    await world.start("rackare", friends, points_target=1)
    await friends[1].click(world.board, "My cards")
    await king_round(world, friends)
    world.guild = world.env.create_guild()
    world.channel = world.guild.create_text_channel("games")
    await forfeit(world, *world.friends(2))

    async with world.bot_down(down):
        world.env.backend.remove_guild(gone.id)
    await world.wait(29 * DAY)
    await world.restart()
    assert len(await world.results()) == 2
    await world.wait(DAY + 60)
    assert [result.guild_id for result in await world.results()] == [world.guild.id]
    for trace in (str(gone.id), "quokka"):
        assert trace.encode() not in await world.dump()


async def test_an_old_question_does_not_remove_the_next_sentence_with_its_number(world, admin):
    friends = world.friends(3)
    await world.start("rackare", friends)
    await king_round(world, friends)
    first, second = [await admin.slash("scores remove", sentence=1) for _ in range(2)]
    await admin.click(first, "Remove")
    await king_round(world, friends)
    await admin.click(second, "Remove")
    assert "#1" in await admin.slash("scores best")


async def test_a_late_tap_does_not_bring_a_forgotten_player_back(world):
    *others, shy = *world.friends(3), world.friend("Zebulon")
    await world.start("rackare", [*others, shy])
    for _round in range(2):
        for writer in writers(world, others):
            await lay(writer)
        await world.wait(120)
        await king(world, others).tap("Read all", "A")
        await past_result(world)
    stale = shy.view
    await shy.click(await shy.slash("scores forget-me"), "Forget me")
    assert "must wait a day" in await shy.click_late(stale, "I'm back")
    assert str(shy.id).encode() not in await world.dump()


async def test_a_kick_lapses_when_its_target_is_forgotten(world):
    ada, bo, cy, shy = friends = world.friends(4)
    await world.start("rackare", friends)
    await ada.slash("rackare kick", player=shy.member)
    await shy.slash("rackare kick", player=cy.member)
    await shy.click(await shy.slash("scores forget-me"), "Forget me")
    [question] = [screen for screen in world.screens() if "Agree" in screen.buttons]
    assert re.match(r"Anon \w+ wants to remove Cy", question.text)
    assert str(shy.id).encode() not in await world.dump()
    for friend in (ada, bo):
        await friend.click(question, "Agree")
    assert "Cy 0 (has left)" in world.board


@pytest.mark.parametrize("dealt", [True, False], ids=["dealt", "lobby"])
async def test_a_kicks_target_is_forgotten_while_the_board_cannot_be_changed(world, dealt):
    ada, bo, *_others, shy = friends = world.friends(4)
    await ada.slash("rackare start")
    for guest in friends[1:]:
        await guest.click(world.board, "Join")
    if dealt:
        await ada.click(world.board, "Deal")
    await bo.slash("rackare kick", player=shy.member)
    for method in ("POST", "PATCH", "DELETE"):
        path = f"/channels/{world.channel.id}/messages*"
        world.env.inject_error(method, path, status=403, code=50013, times=None)
    await bo.slash("rackare kick", player=ada.member)
    await shy.click(await shy.slash("scores forget-me"), "Forget me")
    assert str(shy.id).encode() not in await world.dump()
