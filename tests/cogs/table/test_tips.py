"""A player's first turn explains itself, and later ones do not."""

from tests.support.players import king, lay_all, racko_turn, whose_turn


def taught(friends):
    return [friend for friend in friends if "💡" in friend.view]


async def test_racko(world):
    friends = world.friends(2)
    await world.start("racko", friends)
    for _first_turn in friends:
        mover = whose_turn(friends)
        assert taught(friends) == [mover]
        drawn = await mover.tap("Draw")
        assert "until all ten go from low to high" in drawn
        await mover.tap(drawn.enabled[-1])
    await world.restart()
    for _later_turn in range(3):
        assert taught(friends) == []
        await racko_turn(whose_turn(friends))


async def test_a_turn_that_was_slept_through_taught_nothing(world):
    friends = world.friends(2)
    await world.start("racko", friends)
    sleeper = whose_turn(friends)
    await world.wait(90)
    await racko_turn(whose_turn(friends))
    assert taught(friends) == [sleeper]


async def test_rackare_explains_playing_once_and_the_crown_once(world):
    ada, bo, cy = friends = world.friends(3)
    await world.start("rackare", friends)
    for writers, is_new_king in [([bo, cy], True), ([ada], True), ([], True), ([], False)]:
        assert taught(friends) == writers
        await lay_all(world, friends)
        ruler = king(world, friends)
        assert taught(friends) == [ruler] * is_new_king
        await ruler.tap("Read all", "A")
