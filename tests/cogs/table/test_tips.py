"""Tips, which a player gets on their first turn and on no later one."""

from tests.support.players import king, lay_all, past_result, racko_turn, whose_turn


def shown_a_tip(friends):
    return [friend for friend in friends if "💡" in friend.view]


async def test_racko_shows_each_player_a_tip_on_their_first_turn_only(world):
    friends = world.friends(2)
    await world.start("racko", friends)
    for _first_turn in friends:
        mover = whose_turn(friends)
        assert shown_a_tip(friends) == [mover]
        drawn = await mover.tap("Draw")
        assert "Get all ten from low to high" in drawn
        await mover.tap(drawn.enabled[-1])
    await world.restart()
    for _later_turn in range(3):
        assert shown_a_tip(friends) == []
        await racko_turn(whose_turn(friends))


async def test_a_player_who_missed_their_first_turn_gets_the_tip_on_the_next(world):
    friends = world.friends(2)
    await world.start("racko", friends)
    absentee = whose_turn(friends)
    await world.wait(90)
    await racko_turn(whose_turn(friends))
    assert shown_a_tip(friends) == [absentee]


async def test_rackare_shows_one_tip_for_writing_and_one_for_being_king(world):
    ada, bo, cy = friends = world.friends(3)
    await world.start("rackare", friends)
    for writers, is_new_king in [([bo, cy], True), ([ada], True), ([], True), ([], False)]:
        assert shown_a_tip(friends) == writers
        await lay_all(world, friends)
        ruler = king(world, friends)
        assert shown_a_tip(friends) == [ruler] * is_new_king
        await ruler.tap("Read all", "A")
        await past_result(world)
