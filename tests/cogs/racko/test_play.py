"""Rack-O, played by commands and buttons."""

import re

from discord import ButtonStyle

from tests.support.people import refused
from tests.support.players import finish_racko, rack, racko_turn, whose_turn

GREEN = ButtonStyle.success.value


def is_sorted(cards):
    return cards == sorted(cards)


def scored_hands(world):
    """Each hand's racks by name, as the channel keeps them."""
    return [
        {
            name: [int(card) for card in re.findall(r"\d+", cards)]
            for name, cards in re.findall(r"^(\w+).* \+\d+ .*\n-# (.*)$", board.text, re.MULTILINE)
        }
        for board in world.screens()
        if "wins hand" in board
    ]


def worth(cards):
    count = next((n for n in range(1, 10) if cards[n] < cards[n - 1]), 10)
    return 75 if count == 10 else 5 * count


async def test_a_whole_match_with_restarts_stores_the_scores_that_the_racks_earned(world):
    friends = world.friends(3)
    await world.start("racko", friends, points_target=150)
    turns = 0
    while "final standings" not in world.board:
        await racko_turn(whose_turn(friends))
        if (turns := turns + 1) % 17 == 0:
            await world.restart()

    hands = scored_hands(world)
    totals = {friend.id: sum(worth(hand[friend.name]) for hand in hands) for friend in friends}
    [result] = await world.results()
    assert {player.user_id: player.total_points for player in result.players} == totals
    assert [p.won for p in result.players] == [t == max(totals.values()) for t in totals.values()]
    assert result.params == {
        "points_target": 150,
        "bonus_racko": False,
        "hands_played": len(hands),
        "level": "normal",
        "hints": False,
    }
    assert len(world.screens()) == len(hands) + 1
    assert len(friends[0].dms) == 1


async def test_the_rack_is_ten_buttons_and_those_between_their_neighbours_are_green(world):
    friends = world.friends(2)
    await world.start("racko", friends)
    for _turn in range(6):
        await racko_turn(whose_turn(friends))
        for view in (friend.view for friend in friends):
            cards = rack(view)
            fitting = [c for at, c in enumerate(cards) if is_sorted(cards[max(0, at - 1) : at + 2])]
            assert [c for c in cards if view.buttons[str(c)]["style"] == GREEN] == fitting
            assert view.enabled[:10] == list(map(str, cards))
            assert (len(cards), view.files, view.emoji) == (10, {}, [])


async def test_a_tap_on_a_card_too_early_says_what_comes_first(world):
    friends = world.friends(2)
    await world.start("racko", friends)
    for friend in friends:
        answer = await refused(world, friend.tap(str(rack(friend.view)[0])))
        assert ("First tap Draw" if friend is whose_turn(friends) else "not your turn") in answer


async def test_a_turn_is_two_taps_in_the_dm(world):
    friends = world.friends(2)
    await world.start("racko", friends)
    mover = whose_turn(friends)
    cards, top = (
        rack(mover.view),
        re.search(r"Top card of the discard pile: (\d+)", world.board.text)[1],
    )
    assert mover.view.moves == ["Draw", f"Take {top}"]

    assert (await mover.tap(f"Take {top}")).enabled == [*map(str, cards), "Cancel"]
    await mover.tap(str(cards[3]))
    assert rack(mover.view) == [*cards[:3], int(top), *cards[4:]]
    assert f"{mover.name} took {top} for place 4, discarded {cards[3]}" in world.board
    assert whose_turn(friends) is not mover


async def test_a_drawn_card_is_the_same_after_a_restart_and_the_old_buttons_work(world):
    friends = world.friends(2)
    await world.start("racko", friends)
    mover = whose_turn(friends)
    before = mover.view
    drawn = await mover.tap("Draw")
    await world.restart()

    again = await mover.click_late(before, "Draw")
    assert again.enabled == drawn.enabled
    card = drawn.enabled[-1].removeprefix("Discard ")
    await mover.tap(f"Discard {card}")
    assert f"Top card of the discard pile: {card}" in world.board


async def test_one_person_plays_a_computer(world):
    [ada] = world.friends(1)
    await ada.slash("racko start", hands_played=1, bonus_racko=True)
    assert "needs 2 players" in await ada.click(world.board, "Deal")
    await ada.click(world.board, "Add computer")
    await ada.slash("racko deal")
    await finish_racko(world, [ada])

    [result] = await world.results()
    assert [player.user_id for player in result.players] == [ada.id, None]
    assert result.params == {
        "points_target": 500,
        "bonus_racko": True,
        "hands_played": 1,
        "level": "normal",
        "hints": False,
    }


async def test_my_cards_moves_the_view_to_the_channel_and_a_click_in_the_dm_moves_it_back(world):
    friends = world.friends(2)
    await world.start("racko", friends)
    first = whose_turn(friends)
    [second] = set(friends) - {first}
    here = await second.click(world.board, "My cards")
    assert here.ephemeral
    assert rack(here) == rack(second.dms[-1])

    await racko_turn(first)
    assert "Your turn" in second.ephemerals[-1]
    assert "no longer updates" in second.dms[-1]

    await second.click(second.dms[-1], "My cards")
    assert second.ephemerals == []
    assert ["Your turn" in dm for dm in second.dms] == [True]


async def test_the_view_in_the_channel_follows_each_new_board(world):
    [ada] = world.friends(1)
    await world.start("racko", [ada], computers=1)
    await ada.slash("racko rack")
    while "hand 2" not in world.board:
        await racko_turn(ada)
    [view] = ada.ephemerals
    assert view.id > world.board.id
    assert view.text.startswith("-# ")
    assert "won hand 1" in view
    assert ada.dms == []
