"""Every figure in `/scores`, against a count of real games."""

import csv
import io
import re
from collections import Counter
from itertools import pairwise

import discord
import pytest

from tests.support.decks import MANAGER, start_adult_game
from tests.support.players import finish_racko, king_round, points, racko_turn
from tests.support.rackare_variants import call_haiku, vote_for_poets, write_poems
from tests.support.whole_games import (
    Count,
    forfeit,
    play_on,
    rackare,
    racko,
    ratings,
    stored_and_rebuilt,
)

DAY = 24 * 3600
MODERATOR = discord.Permissions(manage_messages=True)


async def test_a_rackare_evening(world):
    ada, bo, cy, di = friends = world.friends(4)
    count, rounds, games = Count(), Counter(), []
    for table, winners in [
        (friends, [bo, cy]),
        (friends[:3], [bo, ada]),
        (friends, [di, ada]),
        (friends[1:], [bo, di]),
    ]:
        before = {friend: count.rating(friend) for friend in table}
        count.add(scores := await rackare(world, table, winners))
        rounds.update(scores)
        games.append(scores)
        for friend in table:
            change = count.rating(friend) - before[friend]
            line = f"{friend.name} {scores[friend]} · rating {count.rating(friend)} ({change:+})"
            assert line in world.board

    by_rating = sorted(friends, key=count.rating, reverse=True)
    expected = [(friend.name, count.rating(friend)) for friend in by_rating]
    assert list((await ratings(ada, "rackare")).items()) == expected
    month = await cy.slash("scores leaderboard")
    assert f"this month\n🥇 Bo · {count.record(bo)}" in month
    assert f"3. Cy (you) · {count.record(cy)}" in month
    for friend in friends[1:]:
        page = await ada.slash("scores player", player=friend.member)
        assert f"Rackare! · rating {count.rating(friend)} · {count.record(friend)}" in page
        assert count.streaks(friend) in page
        assert f"Rounds won: {rounds[friend]}\n" in page
        leads = [game[friend] - game[ada] for game in games if {friend, ada} <= set(game)]
        won, drawn = sum(lead > 0 for lead in leads), leads.count(0)
        assert f"you: {won} won, {drawn} tied, {len(leads) - won - drawn} lost" in page
    stored, rebuilt = await stored_and_rebuilt(world)
    assert len(stored) == 4
    assert stored == rebuilt


async def test_a_racko_evening_with_computers(world):
    ada, bo = world.friends(2)
    count, total, leads = Count(), 0, {}
    for level in ("easy", "expert"):
        scores = await racko(world, [ada, bo], computers=1, level=level)
        computer = int(re.search(rf"\({level}\) (\d+)", world.board.text)[1])
        count.add(scores)
        total, leads[level] = total + scores[ada], scores[ada] - computer
    assert await ratings(ada, "racko") == {"Ada": count.rating(ada), "Bo": count.rating(bo)}

    channel = "\n".join(screen.text for screen in world.screens())
    racks = re.findall(r"^Ada \+.*\n-# (.*)$", channel, re.MULTILINE)
    steps = (pairwise(map(int, re.findall(r"\d+", rack))) for rack in racks)
    runs = " ".join("".join("x" if b == a + 1 else " " for a, b in each) for each in steps)
    page = await ada.slash("scores player")
    assert len(racks) == 6
    assert f"Total points: {total}\nHands won: {channel.count('Ada wins hand')}\n" in page
    assert f"Most numbers in a row: {1 + max(map(len, runs.split(' ')))}\n" in page
    for level, lead in leads.items():
        assert f"{level}: {lead > 0:d} won, {lead == 0:d} tied, {lead < 0:d} lost" in page


async def test_confessions_and_a_finale_are_counted_once(world):
    ada, bo, cy = friends = world.friends(3)
    await world.start("rackare", friends, points_target=1, haiku=True)
    await bo.tap("Confess", "1", "Confess 1 card")
    await king_round(world, friends, cy)
    await bo.tap("Confess", "1", "Confess 1 card")
    await write_poems(friends)
    await vote_for_poets(world, {ada: bo, cy: bo, bo: ada})
    page = await bo.slash("scores player")
    assert "won 0 of 1 game\n" in page
    assert "Rounds won: 0\nHaikus won: 1\nPenalties: 0\nConfessions: 2" in page
    assert re.search(
        r"(> .*\n){3}-# Bo · id #2 · 😂 2\n.*\n-# Cy · id #1", (await ada.slash("scores best")).text
    )
    stored, rebuilt = await stored_and_rebuilt(world)
    assert stored == rebuilt


async def test_a_leaver_is_placed_by_points_and_the_kicked_and_the_late_are_left_out(world):
    ada, bo, cy, di, ed = friends = world.friends(5)
    late, warden = world.friend("Late"), world.friend("Warden", permissions=MODERATOR)
    await world.start("rackare", friends, points_target=3)
    for winner in (ed, ed, bo):
        await king_round(world, friends, winner)
    await ed.slash("rackare leave")
    await warden.slash("rackare kick", player=cy.member)
    await king_round(world, [ada, bo, di], bo)
    await late.slash("rackare join")
    scores = await play_on(world, [ada, bo, di, late], [bo, late])
    count = Count()
    count.add({ada: scores[ada], bo: 3, di: scores[di], ed: 2})
    assert await ratings(ada, "rackare") == {f.name: count.rating(f) for f in (ada, bo, di, ed)}
    board = await ada.slash("scores leaderboard", period="all")
    assert {line.split(" · won")[0] for line in board.text.splitlines()[-4:-2]} == {
        "Cy · unrated",
        "Late · unrated",
    }


@pytest.mark.parametrize(
    ("options", "rated"),
    [
        ({"points_target": 200, "hands_played": 3}, True),
        ({"points_target": 199}, False),
        ({"hands_played": 2}, False),
        ({"hints": True}, False),
    ],
    ids=str,
)
async def test_which_racko_matches_are_rated(world, options, rated):
    ada, bo = world.friends(2)
    await forfeit(world, ada, bo, **options)
    assert ("Unrated" not in world.board) == rated
    assert bool(await ratings(ada, "racko")) == rated
    assert "won 1 of 1 game" in await ada.slash("scores player")


@pytest.mark.parametrize("how", ["short", "early", "haiku"])
async def test_which_rackare_games_are_not(world, how):
    ada, bo, cy = friends = world.friends(3)
    await world.start("rackare", friends, points_target=2 if how == "short" else 10)
    await king_round(world, friends, bo)
    if how == "short":
        await play_on(world, friends, [bo, cy])
    elif how == "early":
        for friend in (ada, bo):
            await friend.click(await friend.slash("rackare stop"), "Finish now")
    else:
        await call_haiku([ada, bo])
        await write_poems(friends)
        await vote_for_poets(world, {ada: bo, cy: bo, bo: ada})
    assert await ratings(ada, "rackare") == {}
    assert "unrated · won 1 of 1 game" in await bo.slash("scores player")


async def test_a_solo_game_in_a_dm_is_in_no_servers_scores(world):
    [ada] = world.friends(1)
    await ada.slash_in_dm("racko start", hands_played=1)
    while "Draw" in ada.dms[-1].enabled:
        await racko_turn(ada)
    assert "of 1 game" in await ada.slash_in_dm("scores player")
    assert "not finished a game here" in await ada.slash("scores player")
    assert "only works on a server" in await ada.slash_in_dm("scores leaderboard")


async def test_the_month_starts_afresh(world):
    ada, bo = world.friends(2)
    await forfeit(world, ada, bo)
    await world.wait(32 * DAY)
    board = await ada.slash("scores leaderboard")
    assert "all time" in board
    assert "Finish a game" in await ada.click(board, "This month")
    await forfeit(world, bo, ada)
    assert "🥇 Bo · won 1 of 1 game\n2. Ada (you) · won 0 of 1" in await ada.slash(
        "scores leaderboard"
    )


async def test_lists_are_paged_and_the_callers_place_is_always_shown(world):
    friends = world.friends(14)
    for winner, leaver in zip(friends[::2], friends[1::2], strict=True):
        await forfeit(world, winner, leaver, points_target=300)
    last = friends[-1]
    first = await last.slash("scores leaderboard")
    assert first.text.count(" · won") == 11
    assert "8. P13 (you)" in first
    second = await last.click(first, "Next")
    assert (second.text.count(" · won"), "Next" in second.enabled) == (4, False)
    assert "not on it yet" in await world.friend("New").slash("scores leaderboard")

    history = await last.slash("scores history")
    assert "🏆 P12 0 · P13 0 (has left)\n-# to 300 points · 0 hands" in history
    older = await last.click(history, "Older")
    assert re.findall(r"🏆 (\w+)", older.text) == ["Cy", "Ada"]
    assert older.enabled == ["Newest", "Share"]


async def test_winning_sentences_are_kept_and_adult_ones_stay_age_restricted(world):
    friends, admin = world.friends(3), world.friend("Admin", permissions=MANAGER)
    await rackare(world, friends, friends[1:], points_target=5)
    recaps = [screen.text for screen in world.screens() if "won round" in screen]
    won = (re.match(r"🏅 (\w+) won round (\d+)\n(.*)", recap) for recap in recaps)
    kept = [found.expand(r"\3\n-# \1 · id #\2") for found in won]
    await start_adult_game(world, friends, points_target=1)
    await king_round(world, friends)
    assert "chili" in await admin.slash("scores best")

    await world.restrict_age(False)
    newest = await admin.slash("scores best")
    pages = newest.text + "\n" + (await admin.click(newest, "Older")).text
    assert pages.replace("### Winning sentences\n", "") == "\n".join(reversed(kept))
    drawn = {(await admin.slash("scores best", random=True)).text for _ in range(20)}
    assert len(drawn) > 1
    assert drawn <= set(kept)
    assert "No sentence here" in await admin.slash("scores remove", sentence=len(kept) + 1)


async def test_the_export_has_the_servers_results_and_no_formula(world):
    sly, bo = world.friend("=1+1", permissions=MANAGER), world.friend("@Bo,=2")
    await world.start("racko", [sly, bo], hands_played=1)
    await finish_racko(world, [sly, bo])
    assert "Manage Server" in await bo.slash("scores export")
    content = (await sly.slash("scores export")).files["scores.csv"]
    rows = list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))
    assert {row["user_id"]: int(row["total_points"]) for row in rows} == {
        str(friend.id): points(world.board, friend) for friend in (sly, bo)
    }
    assert not [cell for row in rows for cell in row.values() if cell.startswith(tuple("=+-@"))]


async def test_one_server_never_sees_anothers_scores(world):
    friends = world.friends(3)
    await rackare(world, friends, friends[1:], points_target=1)
    code = re.search(r"#(\w+)", (await friends[0].slash("scores history")).text)[1]
    world.guild = world.env.create_guild()
    world.channel = world.guild.create_text_channel("games")
    bo = world.guild.add_member(friends[1].member.user)
    other = world.friend("Other", permissions=MANAGER)
    for command, options, words in [
        ("leaderboard", {"game": "rackare"}, "Finish a game from /rackare start"),
        ("player", {"player": bo}, "has not finished a game here"),
        ("history", {}, "/help shows how"),
        ("best", {}, "Win a round"),
        ("best", {"random": True}, "Win a round"),
        ("export", {}, "/help shows how"),
        ("remove", {"game": code}, "a game with that code"),
        ("remove", {"sentence": 1}, "No sentence"),
        ("remove", {"player": bo}, "no scores here"),
    ]:
        assert words in await other.slash(f"scores {command}", **options)
