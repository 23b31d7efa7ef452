"""An awaited player has a view, or gets a reminder that notifies their phone."""

import logging

import pytest

from tests.bad_days.seen import board, deadline, dm_reminders, dm_views, mentions, views
from tests.support.decks import MANAGER, bring
from tests.support.people import HOUR, MINUTE
from tests.support.players import king_round, lay, lay_all, past_result, racko_turn, whose_turn
from tests.support.troubles import OPEN_DM, is_new_dm, sending_to

ANSWER = "POST /interactions/*"


def reminders(friend, troubles):
    """How many reminders a player has by DM, and how many by mention."""
    return len(dm_reminders(friend, troubles)), len(mentions(friend, troubles))


def dm_attempts(troubles):
    return [r for r in troubles.requests if r.matches(OPEN_DM) or is_new_dm(r)]


async def start_without_dms(world, friends):
    await world.restrict_age(True)
    await bring(world.friend("Admin", permissions=MANAGER), "chili", adult=True)
    await world.start("rackare", friends, decks="chili")
    await world.wait(1)


@pytest.mark.parametrize("why", ["closed", "flagged", "adult deck"])
async def test_players_who_can_get_no_dm_are_mentioned_at_once(world, troubles, why):
    _ada, bo, cy = friends = world.friends(3)
    options = {}
    if why == "closed":
        for friend in friends:
            troubles.close_dms(friend)
    elif why == "flagged":
        troubles.flag_bot()
    else:
        await world.restrict_age(True)
        await bring(world.friend("Admin", permissions=MANAGER), "chili", adult=True)
        options = {"decks": "chili"}
    await world.start("rackare", friends, **options)
    await world.wait(1)

    for writer in (bo, cy):
        [reminder] = mentions(writer, troubles)
        assert (await writer.click(reminder, "My cards")).ephemeral
        await lay(writer)
        assert mentions(writer, troubles) == []
    await world.wait(1)
    assert any("Your turn to show" in reminder for reminder in mentions(friends[0], troubles))


@pytest.mark.parametrize("seat", [1, 2])
async def test_a_player_who_answered_a_shared_reminder_gets_another_later(world, troubles, seat):
    friends = world.friends(3)
    await start_without_dms(world, friends)
    writer = friends[seat]
    await writer.click(mentions(writer, troubles)[0], "My cards")
    troubles.dismiss(writer)
    rings = len(troubles.phones.of(writer))
    await world.wait(100)
    assert len(troubles.phones.of(writer)) == rings + 1


async def test_a_reminder_with_too_many_mentions_for_automod_is_split_up(world, troubles):
    _king, *writers = friends = world.friends(4)
    async with troubles.failing(lambda r: r.text.count("<@") > 2, status=400, code=200000) as hit:
        await start_without_dms(world, friends)
        assert hit
        assert [len(mentions(writer, troubles)) for writer in writers] == [1, 1, 1]
        await world.wait(10)
        assert deadline(board(world))


async def test_a_reminder_that_automod_blocks_altogether_does_not_stop_the_game(world, troubles):
    friends = world.friends(3)
    async with troubles.failing(lambda r: "<@" in r.text, status=400, code=200000) as hit:
        await start_without_dms(world, friends)
        await world.wait(20)
        assert hit
        assert deadline(board(world))


async def test_a_player_whose_view_expired_in_a_pause_is_mentioned_at_once(world, troubles):
    ada, bo, cy = friends = world.friends(3)
    troubles.close_dms(cy)
    await world.start("rackare", friends)
    await cy.click(board(world), "My cards")
    await lay_all(world, friends)
    await ada.more("Pause", board(world))
    await world.wait(16 * MINUTE)
    await bo.click(board(world), "Resume")
    await ada.tap("Read all", "A")
    await past_result(world)
    await world.wait(1)
    [reminder] = mentions(cy, troubles)
    assert "Round 2" in await cy.click(reminder, "My cards")


@pytest.mark.parametrize("mishap", ["failing", "losing_replies"])
async def test_a_player_whose_my_cards_failed_gets_a_view_or_a_reminder(world, troubles, mishap):
    _ada, bo, _cy = friends = world.friends(3)
    troubles.close_dms(bo)
    await world.start("rackare", friends)
    async with getattr(troubles, mishap)(ANSWER, times=1) as hit:
        bo.send_click(board(world), "My cards")
        await world.wait(2)
    assert hit
    assert views(bo) or mentions(bo, troubles)

    if not views(bo):
        await bo.click(mentions(bo, troubles)[0], "My cards")
    await lay(bo)
    assert mentions(bo, troubles) == []


async def test_a_view_whose_reply_was_lost_keeps_up_or_its_player_is_reminded(world, troubles):
    friends = world.friends(2)
    for friend in friends:
        troubles.close_dms(friend)
    await world.start("racko", friends)
    [mover] = [friend for friend in friends if f"Waiting for {friend.name}" in board(world)]
    [waiter] = set(friends) - {mover}
    await mover.click(board(world), "My cards")
    async with troubles.losing_replies(ANSWER, times=1):
        await waiter.click(board(world), "My cards")
    await racko_turn(mover)
    await world.wait(2)
    assert "Your turn" in waiter.view or mentions(waiter, troubles)


@pytest.mark.parametrize("step", ["opening", "sending"])
async def test_a_player_whose_dms_keep_failing_is_mentioned(world, troubles, step):
    _ada, bo, _cy = friends = world.friends(3)
    async with troubles.failing(OPEN_DM if step == "opening" else sending_to(bo)):
        await world.start("rackare", friends)
        await world.wait(2)
        assert mentions(bo, troubles) == []
        await world.wait(7)
        assert len(mentions(bo, troubles)) == 1
    await world.wait(30)
    assert len(dm_views(bo)) == 1
    assert mentions(bo, troubles) == []


@pytest.mark.parametrize(("dms", "expected"), [("open", (1, 0)), ("closed", (0, 1))])
@pytest.mark.parametrize(("game", "seconds"), [("racko", 15), ("rackare", 90)])
async def test_a_player_who_dismissed_their_view_gets_the_usual_reminder(
    world, troubles, game, seconds, dms, expected
):
    friends = world.friends(3)
    if dms == "closed":
        for friend in friends:
            troubles.close_dms(friend)
    await world.start(game, friends)
    for friend in friends:
        await friend.click(board(world), "My cards")
    await world.wait(2)
    if game == "racko":
        await racko_turn(whose_turn(friends))
        silent = whose_turn(friends)
    else:
        await king_round(world, friends)
        silent = friends[2]
    troubles.dismiss(silent)
    await world.wait(seconds - 2)
    assert reminders(silent, troubles) == (0, 0)
    await world.wait(3)
    assert reminders(silent, troubles) == expected

    [reminder] = dm_reminders(silent, troubles) + mentions(silent, troubles)
    await silent.click(reminder, "My cards")
    await (racko_turn if game == "racko" else lay)(silent)
    assert reminders(silent, troubles) == (0, 0)


async def test_a_player_who_has_tapped_since_the_wait_began_is_left_to_think(world, troubles):
    _ada, bo, cy = friends = world.friends(3)
    await world.start("rackare", friends)
    await cy.click(board(world), "My cards")
    await king_round(world, friends, bo)
    await world.wait(2)
    await cy.tap("1")
    await world.wait(MINUTE)
    assert reminders(cy, troubles) == (0, 0)


async def test_nobody_is_reminded_early_of_a_ballot(world, troubles):
    friends = world.friends(3)
    await world.start("rackare", friends, mode="democracy")
    for friend in friends:
        await friend.click(board(world), "My cards")
    await lay_all(world, friends)
    await friends[0].tap("Read all")
    for friend in friends:
        troubles.dismiss(friend)
    await world.wait(20)
    assert [reminders(friend, troubles) for friend in friends] == [(0, 0)] * 3


@pytest.mark.parametrize("game", ["racko", "rackare"])
async def test_a_new_view_rings_with_plain_text_and_then_shows_the_cards(world, troubles, game):
    friends = world.friends(3)
    await world.start(game, friends)
    await world.wait(1)
    for friend in friends:
        [ring], [view] = troubles.phones.of(friend), friend.dms
        assert ring.content
        assert [ring.message_id] == [view.id] == [each.id for each in dm_views(friend)]


async def test_a_rematch_rings_with_plain_text_and_then_shows_the_lobby(world, troubles):
    ada, bo, cy = friends = world.friends(3)
    await world.start("rackare", friends, points_target=1)
    await king_round(world, friends)
    await ada.click(world.board, "Rematch")
    await world.wait(1)
    assert "Deal" in world.board.buttons
    for invited in (bo, cy):
        ring = troubles.phones.of(invited)[-1]
        assert ring.message_id == world.board.id
        assert ring.content


async def test_twenty_dms_are_opened_at_a_gentle_rate(world, troubles):
    friends = world.friends(20)
    await world.start("rackare", friends)
    await world.wait(15)
    times = [request.at for request in troubles.requests if request.matches(OPEN_DM)]
    assert [len(dm_views(friend)) for friend in friends] == [1] * 20
    for seconds, most in [(1, 4), (5, 8)]:
        assert max(sum(0 <= at - start < seconds - 0.01 for at in times) for start in times) <= most


@pytest.mark.parametrize("opens", [False, True], ids=["at opening", "at sending"])
async def test_a_flagged_bot_says_so_once_and_opens_no_dm_for_an_hour(
    world, troubles, caplog, opens
):
    *friends, ida, jo, kim = world.friends(11)
    troubles.flag_bot(opens=opens)
    await world.start("rackare", friends, points_target=1)
    await world.wait(10)
    tried = len(dm_attempts(troubles))
    assert 1 <= tried <= 8
    for friend in friends:
        await friend.click(board(world), "My cards")
    await king_round(world, friends)
    assert "final standings" in world.board

    await world.wait(50 * MINUTE)
    await world.start("rackare", [ida, jo, kim], points_target=1)
    await world.wait(10)
    assert len(dm_attempts(troubles)) == tried
    assert [r.levelno for r in caplog.records if "20026" in r.getMessage()] == [logging.WARNING]

    await world.wait(HOUR)
    world.channel = world.guild.create_text_channel("more games")
    await world.start("racko", friends[3:5])
    await world.wait(10)
    assert len(dm_attempts(troubles)) > tried
