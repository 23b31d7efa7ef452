"""Double taps, stale buttons, outsiders, and people who act in the same instant."""

from bot.tables import index
from tests.support.players import (
    finish_racko,
    king_round,
    lay_all,
    past_result,
    points,
    rack,
    racko_turn,
    sentences,
    whose_turn,
)


async def at_once(world, *taps):
    results = [friend.send_click(screen, label) for friend, screen, label in taps]
    await world.env.settle()
    assert all(result.acknowledged for result in results)
    return [world.answer(result) for result in results]


async def test_the_king_taps_a_and_b_in_the_same_instant(world):
    ada, *_others = friends = world.friends(3)
    await world.start("rackare", friends)
    await lay_all(world, friends)
    await ada.tap("Read all")
    await at_once(world, (ada, ada.view, "A"), (ada, ada.view, "B"))
    assert sum(points(world.board, friend) for friend in friends) == 1
    await past_result(world)
    assert ["round 2" in screen for screen in world.screens()] == [False, True]
    assert sum("Play" in dm.buttons for dm in ada.dms) == 1


async def test_a_double_tap_on_draw_and_on_a_card_is_one_turn(world):
    friends = world.friends(2)
    await world.start("racko", friends)
    mover = whose_turn(friends)
    before = rack(mover.view)
    first, second = await at_once(world, *[(mover, mover.view, "Draw")] * 2)
    assert first.enabled == second.enabled
    await at_once(world, (mover, first, str(before[0])), (mover, first, str(before[1])))
    assert rack(mover.view)[1:] == before[1:]
    assert world.board.text.count("discarded") == 1


async def test_a_double_tap_on_next_reads_one_sentence(world):
    ada, *_others = friends = world.friends(4)
    await world.start("rackare", friends)
    await lay_all(world, friends)
    await at_once(world, *[(ada, ada.view, "Next")] * 2)
    assert list(sentences(world)) == ["A"]


async def test_players_who_play_in_the_same_instant_all_count(world):
    _ada, *writers = friends = world.friends(5)
    await world.start("rackare", friends)
    for writer in writers:
        for number in "123":
            if "Play" not in writer.view.enabled:
                await writer.tap(number)
    await at_once(world, *((writer, writer.view, "Play") for writer in writers))
    assert "All 4 answers are in" in world.board


async def test_two_people_reach_for_the_last_seat_at_once(world):
    ada, bo, cy = world.friends(3)
    await ada.slash("racko start", computers=2)
    _seated, refusal = await at_once(world, (bo, world.board, "Join"), (cy, world.board, "Join"))
    assert "full" in refusal
    assert "4 of 4" in world.board


async def test_a_button_from_three_rounds_ago_brings_the_current_view(world):
    _ada, bo, _cy = friends = world.friends(3)
    await world.start("rackare", friends)
    old = bo.view
    for _round in range(3):
        await king_round(world, friends)
    board, current = world.board, bo.view
    answer = await bo.click_late(old, "1")
    assert (answer.text, world.board.text) == (current.text, board.text)
    assert sum("Play" in dm.buttons for dm in bo.dms) == 1


async def test_a_button_from_a_finished_game_brings_its_standings(world):
    [ada] = world.friends(1)
    await world.start("racko", [ada], computers=1, hands_played=1)
    old = ada.view
    await finish_racko(world, [ada])
    before = await world.results()
    assert "final standings" in await ada.click_late(old, "Draw")
    assert await world.results() == before


async def test_only_the_king_may_use_the_kings_buttons(world):
    *friends, spectator = world.friends(4)
    await world.start("rackare", friends)
    await lay_all(world, friends)
    kings = await friends[0].click(world.board, "My cards")
    for intruder, words in ((spectator, "not in this game"), (friends[1], "Only the King")):
        answer = await intruder.click_late(kings, "Read all")
        assert answer.ephemeral
        assert words in answer
    assert "not in this game" in await spectator.click(world.board, "My cards")
    assert sentences(world) == {}


async def test_more_than_twenty_clicks_in_a_second_are_refused_until_the_next(world):
    friends = world.friends(2)
    await world.start("racko", friends)
    mover = whose_turn(friends)
    await world.wait(1)
    for _pair in range(10):
        await mover.tap(mover.view.enabled[-1], "Cancel")
    assert "20 taps a second" in await mover.tap("Draw")
    await world.wait(1)
    await racko_turn(mover)
    assert whose_turn(friends) is not mover


async def test_a_player_sits_in_ten_games_at_most(world):
    ada, bo = world.friends(2)
    channels = [world.guild.create_text_channel(f"c{n}") for n in range(index.GAMES_A_PLAYER)]
    for channel in channels:
        await ada.slash("racko start", channel)
    assert "in 10 games" in await ada.slash("racko start")
    await bo.slash("racko start")
    assert "in 10 games" in await ada.click(world.board, "Join")
    await ada.slash("racko leave", channels[0])
    assert "Ada" in await ada.click(world.board, "Join")


async def test_a_server_has_fifty_games_at_most(world):
    *hosts, late = world.friends(6)
    channels = [world.guild.create_text_channel(f"c{n}") for n in range(index.GAMES_A_SERVER)]
    for place, channel in enumerate(channels):
        await hosts[place % 5].slash("racko start", channel)
    assert "50 games" in await late.slash("racko start")
    await hosts[0].slash("racko stop", channels[0])
    assert "Deal" in (await late.slash("racko start")).buttons
