"""The haiku (K10), played by commands, buttons and reactions."""

from tests.support.players import hand, king_round, lay_all, letter_of, past_result, points
from tests.support.rackare_variants import call_haiku, public_text, vote_for_poets, write_poems


def record(result):
    return [(p.won, p.total_points, p.stats["haikus_won"]) for p in result.players]


async def test_a_majority_calls_a_haiku_whose_winner_beats_the_leader(world):
    ada, bo, cy, di = friends = world.friends(4)
    await world.start("rackare", friends)
    await king_round(world, friends, favourite=cy)
    await call_haiku([ada, bo])
    assert "Rackare! · haiku" not in public_text(world)
    await di.click(world.screens()[-1], "Agree")
    assert "The best poem wins the game" in world.board

    for poet, lines in (await write_poems(friends)).items():
        assert len(lines) == 3
        assert "\n> ".join([poet.name, *lines]) in world.board
    await world.restart()
    await vote_for_poets(world, {ada: bo, bo: ada, cy: bo, di: bo})

    assert "Bo wins, and is a real little rackare" in world.board
    [result] = await world.results()
    assert record(result) == [(False, 0, 0), (True, 0, 1), (False, 1, 0), (False, 0, 0)]
    assert result.params["won_by_haiku"]


async def test_a_tie_is_shared_and_a_vote_for_ones_own_poem_is_dropped(world):
    ada, bo, cy = friends = world.friends(3)
    await world.start("rackare", friends, mode="democracy")
    await call_haiku([ada, bo])
    await write_poems(friends)
    await vote_for_poets(world, {ada: bo, bo: cy, cy: cy})
    assert "share the win" in world.board
    [result] = await world.results()
    assert [player.won for player in result.players] == [False, True, True]


async def test_a_haiku_called_during_the_reading_waits_for_the_point(world):
    ada, bo, cy = friends = world.friends(3)
    await world.start("rackare", friends)
    laid = await lay_all(world, friends)
    await ada.tap("Read all")
    await call_haiku([bo, cy])
    assert "haiku next" in world.board
    assert "already going to be a haiku" in await ada.slash("rackare haiku")
    await ada.tap(letter_of(world, laid[cy]))
    await past_result(world)
    assert "Rackare! · haiku" in world.board
    assert points(world.board, cy) == 1


async def test_calling_a_haiku_does_not_wipe_a_confession_off_the_board(world):
    ada, bo, _cy = friends = world.friends(3)
    await world.start("rackare", friends)
    await bo.tap("Confess", "1", "Confess 1 card")
    await call_haiku([ada, bo])
    assert public_text(world).count("Bo does not understand") == 1


async def test_a_computer_writes_a_poem_and_is_not_waited_for_in_the_vote(world):
    ada, bo = friends = world.friends(2)
    await world.start("rackare", friends, computers=1)
    await call_haiku(friends)
    await write_poems(friends)
    assert len(world.board.reactions) == 3
    await vote_for_poets(world, {ada: bo, bo: bo})
    assert "Bo wins" in world.board


async def test_a_haiku_cannot_be_called_in_the_lobby_or_by_a_spectator(world):
    ada, bo, cy, di = world.friends(4)
    await ada.slash("rackare start")
    assert "not dealt yet" in await ada.slash("rackare haiku")
    for friend in (bo, cy):
        await friend.click(world.board, "Join")
    await ada.click(world.board, "Deal")
    before = public_text(world)
    assert (await di.slash("rackare haiku")).ephemeral
    assert public_text(world) == before


async def test_the_finale_follows_a_stored_win_and_is_an_honour_of_its_own(world):
    ada, bo, cy, late = world.friends(4)
    friends = [ada, bo, cy]
    await world.start("rackare", friends, points_target=1, haiku=True)
    await king_round(world, friends, favourite=cy)
    assert "Cy won the game" in world.board
    [stored] = await world.results()
    assert record(stored) == [(False, 0, 0), (False, 0, 0), (True, 1, 0)]
    assert "The game has a winner" in await cy.slash("rackare trade")
    assert "The game has a winner" in await late.click(world.board, "Join")

    await world.restart()
    await write_poems(friends)
    await vote_for_poets(world, {ada: bo, bo: ada, cy: bo})
    assert "Bo won the haiku" in public_text(world)
    assert "Cy wins, and is a real little rackare" in world.board
    [result] = await world.results()
    assert record(result) == [(False, 0, 0), (False, 0, 1), (True, 1, 0)]
    assert (result.finished_at, result.params) == (stored.finished_at, stored.params)


async def test_a_finale_that_nobody_writes_leaves_the_win_as_it_was(world):
    _ada, _bo, cy = friends = world.friends(3)
    await world.start("rackare", friends, points_target=1, haiku=True)
    await king_round(world, friends, favourite=cy)
    stored = await world.results()
    assert len(hand(cy.view)) == 7
    await world.wait(120)
    assert "Cy wins" in world.board
    assert await world.results() == stored


async def test_a_winner_who_leaves_during_the_finale_keeps_the_win(world):
    _ada, _bo, cy = friends = world.friends(3)
    await world.start("rackare", friends, points_target=1, haiku=True)
    await king_round(world, friends, favourite=cy)
    stored = await world.results()
    await cy.slash("rackare leave")
    assert await world.results() == stored
    await world.wait(120)
    assert "Cy wins" in world.board


async def test_a_private_view_says_what_a_haiku_is_for_and_offers_no_trade_after_the_win(world):
    ada, bo, cy = friends = world.friends(3)
    await world.start("rackare", friends, points_target=1, haiku=True)
    assert "Trade" not in cy.view.buttons
    await king_round(world, friends, cy)
    assert "Cy won the game. This last poem is just for fun" in bo.view
    assert ("Confess" in cy.view.buttons, "Trade" in cy.view.buttons) == (True, False)
    for friend in friends:
        await friend.slash("rackare leave")
    await world.start("rackare", friends)
    await call_haiku([ada, bo])
    assert "The best poem wins the game" in cy.view
