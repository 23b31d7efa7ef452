"""Laughs, and the result and the ending that show them."""

import re

import pytest
from discord import ButtonStyle, Permissions

from tests.support.decks import start_adult_game
from tests.support.people import chat, counted_requests, nothing_changes, refused
from tests.support.players import (
    answer,
    king,
    laugh,
    lay_all,
    past_result,
    points,
    read_out,
    sentences,
)
from tests.support.rackare_variants import public_text


async def a_reading(world, count=4, **options):
    friends = world.friends(count)
    await world.start("rackare", friends, **options)
    return friends, await read_out(world, friends)


def applause(screen, sentence):
    """What stands after the sentence's card in a result."""
    [line] = [line for line in screen.text.splitlines() if answer(sentence) in line]
    return " ".join(" ".join(line.split("·")[1:]).split())


async def test_there_is_a_button_for_each_sentence_that_has_been_read(world):
    ada, bo, *_ = friends = world.friends(4)
    await world.start("rackare", friends)
    await lay_all(world, friends)
    for expected in ([], ["😂 A"], ["😂 A", "😂 B"]):
        for screen in (world.board, bo.view):
            assert [label for label in screen.buttons if "😂" in label] == expected
        assert list(ada.view.buttons) == ["Next", "Read all"]
        await ada.tap("Next")


async def test_laughs_are_secret_free_and_counted_once_and_give_no_points(world):
    (ada, bo, cy, di), letters = await a_reading(world)
    zed, read = world.friend("Zed"), sentences(world)
    with nothing_changes(world), counted_requests(world) as counted:
        await laugh([zed, zed, ada, bo, di], letters[cy])
        await laugh([zed], letters[di])
    assert counted == []
    await bo.tap(f"😂 {letters[cy]}")
    await world.restart()
    await ada.tap(letters[bo])
    for screen in (world.board, ada.view, cy.view):
        assert [applause(screen, read[letters[x]]) for x in (bo, cy, di)] == ["", "😂 4", "😂 1"]
    assert [points(world.board, friend) for friend in (ada, bo, cy, di)] == [0, 1, 0, 0]


async def test_a_laugh_at_ones_own_looks_like_any_other_and_is_dropped(world):
    (ada, bo, cy, di), letters = await a_reading(world)
    label, own = f"😂 {letters[cy]}", sentences(world)[letters[cy]]
    answers = [await friend.click(world.board, label) for friend in (cy, di)]
    assert answers[0].text == answers[1].text
    assert "secret until" in answers[0]
    for friend in (cy, di):
        assert (await friend.tap(label)).buttons[label]["style"] == ButtonStyle.primary.value
    await cy.slash("rackare leave")
    await laugh([cy], letters[cy])
    await ada.tap(letters[bo])
    assert applause(world.board, own) == "😂 1"


async def test_a_late_laugh_is_told_so(world):
    (ada, bo, *_), _letters = await a_reading(world)
    board, view = world.board, bo.view
    await ada.tap("A")
    assert "Too late" in await refused(world, world.friend("Zed").click_late(board, "😂 B"))
    assert "won round 1" in await bo.click_late(view, "😂 B")


async def test_a_round_takes_only_so_many_spectators(world, monkeypatch):
    monkeypatch.setattr("bot.games.rackare.laughs.MOST_LAUGHERS", 1)
    (_ada, bo, *_), _letters = await a_reading(world)
    await laugh([world.friend("Zed")], "A")
    assert "my limit" in await world.friend("Yves").click(world.board, "😂 A")
    assert "Got it" in await bo.click(world.board, "😂 A")


@pytest.mark.parametrize("down", [False, True])
async def test_in_a_democracy_votes_serve_and_spectators_reactions_are_laughs(world, down):
    (ada, bo, cy, di), letters = await a_reading(world, mode="democracy")
    assert not any("😂" in label for label in (*world.board.buttons, *bo.view.buttons))
    zed, yves, ballot, read = (
        world.friend("Zed"),
        world.friend("Yves"),
        world.board,
        sentences(world),
    )
    await yves.react(ballot, letters[di])
    async with world.bot_down(down, seconds=0):
        await yves.unreact(ballot, letters[di])
        for spectator, author in ((zed, cy), (yves, cy), (zed, di)):
            await spectator.react(ballot, letters[author])
    for voter, author in ((ada, bo), (cy, bo), (bo, di), (di, di)):
        await voter.react(ballot, letters[author])
    await world.wait(5)
    # Di's vote for her own does not count, but the result shows what everyone saw.
    found = [applause(world.board, read[letters[x]]) for x in (bo, cy, di)]
    assert found == ["🗳️ 2", "😂 2", "🗳️ 2 😂 1"]
    assert points(world.board, bo) == 1


async def test_a_vote_for_ones_own_earns_nothing(world):
    (ada, bo, cy, di), letters = await a_reading(world, mode="democracy", rounds=1)
    read = sentences(world)
    for voter, author in ((ada, bo), (bo, bo), (cy, cy), (di, bo)):
        await voter.react(world.board, letters[author])
    await world.wait(5)
    assert "Crowd favourite" not in world.board
    assert "Yours did not win" in cy.view
    assert [applause(cy.view, read[letters[x]]) for x in (bo, cy, di)] == ["🗳️ 2", "🗳️ 1", ""]
    assert "#1 · 😂 2" in await ada.slash("scores best")


async def test_a_spectators_reaction_stands_when_the_ballot_moves(world):
    ada, bo, _cy = friends = world.friends(3)
    await world.start("rackare", friends, mode="democracy")
    await lay_all(world, friends)
    await ada.tap("Next")
    await world.friend("Zed").react(world.board, "A")
    await chat(world, bo)
    await ada.tap("Next")
    first = sentences(world)["A"]
    await world.restart()
    await world.wait(61)
    await ada.tap("B")
    assert applause(world.board, first) == "😂 1"


async def test_the_result_keeps_every_sentence_and_names_only_the_winner(world):
    (ada, bo, cy, di, ed), letters = await a_reading(world, 5)
    read = {friend: sentences(world)[letter] for friend, letter in letters.items()}
    await laugh([ada, bo], letters[ed])
    await laugh([ada], letters[di])
    await laugh([ada], letters[cy])
    await ada.tap(letters[cy])
    assert "Yours won, with 1 laugh." in cy.view
    assert "Yours got 2 laughs." in ed.view
    assert "Yours did not win" in bo.view
    assert "Yours" not in ada.view
    await past_result(world)
    result = world.screens()[0]
    assert result.text.replace("\xa0", " ").splitlines() == [
        "🏅 Cy won round 1",
        f"{read[cy]} · 😂 1",
        "-# Also played:",
        f"-# • {answer(read[ed])} · 😂 2",
        f"-# • {answer(read[di])} · 😂 1",
        f"-# • {answer(read[bo])}",
    ]
    assert result.files == result.buttons == {}
    assert "Yours got 2 laughs." in ed.view


async def test_who_laughed_is_stored_only_for_the_round_and_can_be_forgotten(world):
    (ada, *_), _letters = await a_reading(world)
    zed, yves = world.friend("Zed"), world.friend("Yves")
    await laugh([zed, yves], "A")
    await zed.click(await zed.slash("scores forget-me"), "Forget me")
    stored = await world.dump()
    assert [str(each.id).encode() in stored for each in (zed, yves)] == [False, True]
    await ada.tap("A")
    assert "😂\xa02" in world.board
    assert str(yves.id).encode() not in await world.dump()


async def test_the_standings_lead_with_the_three_best_and_an_unnamed_favourite(world):
    friends, crowd = world.friends(4), [world.friend(f"Fan{n}") for n in range(6)]
    await world.start("rackare", friends, rounds=4)
    won, lost = [], []
    for for_winner, for_loser in ((2, 1), (5, 0), (0, 6), (3, 2)):
        ruler, letters = king(world, friends), await read_out(world, friends)
        (winner, first), (_loser, second), _third = letters.items()
        won.append(f"-# • {sentences(world)[first]} · {winner.name} · 😂\xa0{for_winner}")
        lost.append(sentences(world)[second])
        await laugh(crowd[:for_winner], first)
        await laugh(crowd[:for_loser], second)
        await ruler.tap(first)
        await past_result(world)
    lines = world.board.text.splitlines()
    assert lines[1:5] == ["Best of the game", won[1], won[3], won[0]]
    assert lines[5:7] == ["Crowd favourite", f"-# • {lost[2]} · 😂\xa06"]
    [alt] = world.board.alts
    assert alt.startswith("Best of the game")
    assert alt.endswith(lost[2])
    assert re.search(r"^1\. ", world.board.text, re.MULTILINE)
    by_laughs = await friends[0].slash("scores best", sort="laughs")
    assert re.findall(r"#(\d)", by_laughs.text) == ["2", "4", "1", "3"]


async def test_an_adult_games_best_are_not_shown_once_the_channel_is_open_to_all(world):
    ada, *_ = friends = world.friends(3)
    mod = world.friend("Mod", permissions=Permissions(manage_messages=True))
    await start_adult_game(world, friends)
    await read_out(world, friends)
    reading = world.board
    await ada.tap("A")
    await world.restrict_age(False)
    assert "age-restricted" in await ada.click_late(reading, "😂 A")
    await mod.click(await mod.slash("rackare stop"), "Finish now")
    assert "final standings" in world.board
    assert "chili" not in public_text(world) + "".join(world.board.alts)
