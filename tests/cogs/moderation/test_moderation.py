"""What a member with Manage Messages can do at a table: the host's buttons, and **Strike**."""

import pytest

from bot.decks.model import Symbol
from tests.support.decks import MANAGER, start_adult_game
from tests.support.forms import (
    is_gone,
    open_form,
    read_written,
    send,
    showing,
    strike,
    win_with,
    write,
)
from tests.support.options import set_options, set_penalty
from tests.support.people import DAY, refused, run_out, seconds_left
from tests.support.players import (
    king,
    king_round,
    laugh,
    lay,
    lay_all,
    past_result,
    points,
    read_out,
    sentences,
)
from tests.support.rackare_variants import (
    call_haiku,
    start_as_pros,
    use_prompts,
    write_poems,
)


@pytest.fixture
def friends(world):
    return world.friends(4)


async def test_a_moderator_without_a_seat_has_the_hosts_buttons(world, friends, mod):
    ada, bo, cy, _di = friends
    await ada.slash("rackare start")
    for guest in friends[1:]:
        await guest.click(world.board, "Join")
    await mod.click(world.board, "Add computer")
    await set_options(mod, "Everyone votes")
    assert "everyone votes" in world.board
    await mod.click(world.board, "Deal")
    assert "Paused" in await mod.more("Pause")
    assert "Paused" not in await mod.click(world.board, "Resume")
    await lay(bo)
    panel = await mod.click(world.board, "More")
    assert "Only the host" in await refused(world, cy.click_late(panel, "Don't wait"))
    await mod.click(panel, "Don't wait")
    assert "All 2 answers are in" in world.board


async def test_a_struck_sentence_leaves_the_reading_and_cannot_win(world, friends, mod):
    ada, bo, cy, di = friends
    await world.start("rackare", friends)
    assert "Strike" not in (await mod.click(world.board, "More")).buttons
    await cy.click(world.board, "My cards")
    letter = await read_written(world, friends, di, "quokka")
    await laugh([bo, cy], letter)
    picking = ada.view
    panel = await mod.click(world.board, "More")
    assert "Manage Messages" in await refused(world, ada.click_late(panel, "Strike"))
    assert "Removed" in await strike(mod, "quokka")
    assert await is_gone(world, "quokka")
    assert "Removed by a moderator" in sentences(world)[letter]
    assert letter in ada.view.buttons
    assert letter not in ada.view.enabled
    await ada.click_late(picking, letter)
    assert "is picking" in world.board

    await ada.tap(next(at for at in "AB" if at != letter))
    assert "Removed by a moderator*\n" in world.board
    await past_result(world)
    await world.restart()
    assert "you cannot write more" in di.view
    assert "Write" not in di.view.enabled
    assert "Write" in cy.view.enabled
    assert [each.id for each in showing(world, "cannot write more")] == [di.view.id]


async def test_only_what_has_been_read_out_is_offered(world, friends, mod):
    await world.start("rackare", friends)
    await lay_all(world, friends)
    await friends[0].tap("Next", "Next")
    [menu] = (await mod.more("Strike")).menus
    assert [option["label"][:3] for option in menu["options"]] == ["A ·", "B ·"]


async def test_a_struck_winner_leaves_the_result_the_suggestions_and_the_scores(
    world, friends, mod
):
    admin, di = world.friend("Admin", permissions=MANAGER), friends[3]
    await world.start("rackare", friends)
    await win_with(world, friends, di, "quokka")
    await friends[2].click(world.board, "My cards")  # Their DM freezes, with the result in it.
    assert b"quokka" in await world.dump()
    result = showing(world, "quokka")[0]
    await send(admin, await open_form(admin, await admin.slash("decks review"), "Edit"), "wombat")
    await world.restart()
    await strike(mod, "quokka")
    assert await is_gone(world, "quokka")
    [edited] = [screen for screen in world.screens() if screen.id == result.id]
    assert "Removed by a moderator" in edited
    assert "Di" not in edited
    assert points(world.board, di) == 1
    assert "No suggestions" in await admin.slash("decks review")
    assert "No winning sentences" in await admin.slash("scores best")


async def test_the_picture_of_a_struck_winner_goes(world, friends, mod):
    await world.start("rackare", friends)
    await friends[0].tap(await read_written(world, friends, friends[3], "quokka"))
    assert world.board.files
    await strike(mod, "quokka")
    assert not world.board.files
    assert not showing(world, "quokka")


async def test_an_old_result_with_a_struck_text_is_deleted(world, friends, mod):
    await world.start("rackare", friends)
    letter = await read_written(world, friends, friends[3], "quokka")
    await friends[0].tap(next(at for at in "AB" if at != letter))
    await past_result(world)
    for _round in range(4):
        await king_round(world, friends)
    await strike(mod, "quokka")
    assert await is_gone(world, "quokka")
    assert [f"won round {n}" in str(world.screens()) for n in range(1, 6)] == [False, *[True] * 4]


@pytest.mark.parametrize("ending", ["won", "abandoned"])
async def test_a_text_can_be_struck_for_a_day_after_the_end(world, friends, mod, ending):
    await world.start("rackare", friends, points_target=1 if ending == "won" else 5)
    await win_with(world, friends, friends[3], "quokka")
    if ending == "abandoned":
        await mod.click(await mod.slash("rackare stop"), "Abandon")
    end = world.board
    await friends[0].slash("racko start")
    await world.wait(DAY - 100)
    await world.restart()
    await strike(mod, "quokka", end)
    assert await is_gone(world, "quokka")
    assert len(await world.results()) == (ending == "won")


async def test_after_that_day_the_game_is_deleted(world, friends, mod):
    await world.start("rackare", friends, points_target=1)
    await win_with(world, friends, friends[3], "quokka")
    assert b'INSERT INTO "games"' in await world.dump()
    await world.wait(DAY + 5)
    assert b'INSERT INTO "games"' not in await world.dump()
    assert "Delete the message instead" in await refused(world, mod.click(world.board, "Strike"))


async def test_what_a_struck_author_has_laid_since_is_replaced_unseen(world, friends, mod):
    ada, bo, cy, di = friends
    await world.start("rackare", friends)
    await win_with(world, friends, di, "quokka")
    await write(di, "wombat")
    await write(di, "numbat")
    await di.tap("Play", "Confess", "1", "7")
    before = world.board.text
    await strike(mod, "quokka")
    assert world.board.text == before
    assert "Played" in await di.tap("Confess 1 card")
    for friend in (ada, cy):
        await lay(friend)
    await bo.tap("Read all")
    assert len(sentences(world)) == 3
    assert "___" not in world.board
    assert await is_gone(world, "wombat")


async def test_the_same_words_by_others_are_not_read_out_or_taken_again(world, friends, mod):
    ada, *writers = friends
    await world.start("rackare", friends)
    for friend in writers:
        await write(friend, "quokka")
        await friend.tap("Play")
    await ada.tap("Next")
    await strike(mod, "quokka")
    await ada.tap("Read all", "B")
    assert await is_gone(world, "quokka")
    await past_result(world)
    assert "removed those words" in await write(ada, "Quokka.")


async def test_a_result_that_was_deleted_is_not_posted_again(world, friends, mod):
    await world.start("rackare", friends, points_target=1)
    await win_with(world, friends, friends[3], "quokka")
    result, standings = world.screens()
    world.env.backend.delete_message(result.channel_id, result.id)
    await strike(mod, "quokka")
    assert [screen.id for screen in world.screens()] == [standings.id]
    assert not showing(world, "quokka")


async def test_a_penalty_that_is_struck_from_a_rematch_does_not_come_back(world, friends, mod):
    ada = friends[0]
    await world.start("rackare", friends, penalty="Lick a quokka", points_target=1)
    await king_round(world, friends)
    standings = world.board
    await ada.click(standings, "Rematch")
    await strike(mod, "quokka")
    await ada.slash("rackare stop")
    assert "Say something nice" in await ada.click(standings, "Rematch")
    assert await is_gone(world, "quokka")


async def test_votes_for_a_struck_sentence_are_cast_again(world, friends, mod):
    await world.start("rackare", friends, mode="democracy")
    letter = await read_written(world, friends, friends[3], "quokka")
    other = next(at for at in "AB" if at != letter)
    for friend in friends[:3]:
        await friend.react(world.board, letter)
    await world.wait(50)
    await strike(mod, "quokka")
    assert "Waiting for Ada, Bo, Cy, Di" in world.board
    assert seconds_left(world) == 60
    await friends[0].react(world.board, other)
    await run_out(world)
    assert "🗳️\N{NO-BREAK SPACE}1" in world.board
    assert points(world.board, friends[3]) == 0


@pytest.mark.parametrize("mode", ["king", "democracy"])
async def test_a_round_whose_plays_are_all_struck_has_no_winner(world, friends, mod, mode):
    await world.start("rackare", friends[:3], mode=mode)
    await read_out(world, friends[:3])
    await strike(mod, "A ·")
    await strike(mod, "")
    assert "round 2" in world.board
    assert "A moderator removed every answer" in world.screens()[-2]


async def test_a_struck_poem_names_no_poet(world, friends, mod):
    await world.start("rackare", friends)
    await call_haiku(friends[:3])
    await write_poems(friends)
    await strike(mod, "B ·")
    assert "\nB *Removed by a moderator*\nC " in world.board


async def test_a_penalty_is_struck_from_a_lobby(world, friends, mod):
    ada = friends[0]
    await ada.slash("rackare start", penalty="Lick a quokka")
    await ada.click(world.board, "Yes")
    await strike(mod, "quokka")
    assert await is_gone(world, "quokka")
    assert "A moderator removed the first penalty" in world.board
    assert "No answer yet: Ada" in world.board
    assert "cannot write more" in await set_penalty(ada, "Lick a wombat")
    assert "First to 5" in await set_options(ada, "First to 5")


@pytest.mark.parametrize("rounds", [1, 5], ids=["in play", "after the end"])
async def test_a_penalty_is_struck_from_results_and_from_the_rematch(
    world, friends, mod, monkeypatch, rounds
):
    await use_prompts(world, monkeypatch, symbol=Symbol.PENALTY)
    await start_as_pros(world, friends, penalty="Lick a quokka", rounds=5)
    for _round in range(rounds):
        await king_round(world, friends)
    await strike(mod, "quokka")
    assert await is_gone(world, "quokka")
    assert "Say something nice" in world.screens()[-2]


async def test_an_adult_games_texts_are_listed_only_while_it_may_show_them(world, friends, mod):
    await start_adult_game(world, friends)
    await lay_all(world, friends)
    await king(world, friends).tap("Read all")
    await world.restrict_age(False)
    assert "age-restricted again" in await mod.more("Strike")


async def test_a_struck_author_is_forgotten(world, friends, mod):
    di = friends[3]
    await world.start("rackare", friends, points_target=1)
    await win_with(world, friends, di, "quokka")
    await strike(mod, "quokka")
    await di.click(await di.slash("scores forget-me"), "Forget me")
    assert str(di.id).encode() not in await world.dump()
