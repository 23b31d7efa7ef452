"""Nobody can make the bot ping or post without limit by cancelling and trying again."""

import pytest

from bot.messages.reminders import MOST_REMINDERS
from bot.moderation.limits import POSTS, TABLES
from bot.tables.manager import KEPT_A_HOST
from tests.support import server
from tests.support.daily import finish_daily
from tests.support.people import DAY, HOUR, question, refused, table_board, threads
from tests.support.players import finish_racko, king_round
from tests.support.whole_games import forfeit


@pytest.mark.parametrize("ending", ["won", "abandoned"])
async def test_a_game_gives_one_invitation(world, friends, mod, troubles, ending):
    ada, bo, bystander = friends
    if ending == "won":
        await world.start("racko", [ada, bo], hands_played=1)
        await finish_racko(world, [ada, bo])
    else:
        await world.start("racko", [ada, bo])
        await mod.click(await mod.slash("racko stop"), "Abandon")
    end, rings = world.board, len(troubles.phones.of(ada))
    await mod.slash("rackare start")
    busy = await bystander.click(end, "Rematch")  # A refusal does not use the invitation up.
    await mod.slash("rackare stop")
    for _time in range(3):
        await bystander.click(end, "Rematch")
        await bystander.click(world.board, "Leave")
        await world.restart()
    await bystander.click(busy, "In a thread")
    assert "At the table" in world.board_in(threads(world)[0])
    assert len(troubles.phones.of(ada)) == rings + 1


async def test_a_muted_member_invites_nobody_and_does_not_use_the_invitation_up(world, friends):
    ada, bo, muted = friends
    await world.start("racko", [ada, bo], hands_played=1)
    await finish_racko(world, [ada, bo])
    end = world.board
    await server.mute(muted)
    assert (await muted.click(end, "Rematch")).pings == []
    await muted.click(world.board, "Leave")
    assert f"<@{bo.id}>" in await ada.click(end, "Rematch")


async def test_two_taps_on_rematch_at_once_still_invite(world, friends, troubles):
    ada, bo, cy = friends
    await world.start("rackare", friends, penalty="Hop", points_target=1)
    await king_round(world, friends)
    end, rings = world.board, len(troubles.phones.of(cy))
    async with troubles.slow("GET", 0.3):  # Bo's tap waits to hear of the penalty's proposer.
        for friend in (bo, ada):
            friend.send_click(end, "Rematch")
        await world.wait(1)
    assert len(troubles.phones.of(cy)) == rings + 1


async def test_a_daily_result_is_shared_once_a_channel(world, friends):
    ada, other = friends[0], world.guild.create_text_channel("other")
    ending, _turns = await finish_daily(ada)
    await ada.click(ending, "Share")
    await world.restart()
    assert "already" in await refused(world, ada.click(await ada.slash("racko daily"), "Share"))
    assert not (await ada.click(await ada.slash("racko daily", other), "Share")).ephemeral


async def test_so_is_a_view_of_the_scores_until_it_changes(world, friends):
    ada, bo, _cy = friends
    for _game in range(2):
        await forfeit(world, ada, bo)
        assert not (await ada.click(await ada.slash("scores history"), "Share")).ephemeral
        again = bo.click(await bo.slash("scores history"), "Share")
        assert "already" in await refused(world, again)


async def test_starting_and_stopping_is_limited_and_few_such_games_are_kept(world, friends):
    ada, bo, _cy = friends
    await forfeit(world, ada, bo)  # A game with a result does not count.
    for _game in range(TABLES.most):
        await ada.slash("racko start", computers=1)
        await ada.click(world.board, "Deal")
        await ada.slash("racko leave")
    await world.restart()
    assert "15 games in an hour" in await refused(world, ada.slash("racko start"))
    assert (await world.dump()).count(b'INSERT INTO "games"') <= KEPT_A_HOST + 1
    assert "At the table" in await bo.slash("racko start")
    await world.wait(HOUR)
    assert "At the table" in await ada.slash("racko start")


async def test_so_few_solo_games_are_kept(world, friends):
    for _game in range(KEPT_A_HOST + 3):
        await friends[0].slash_in_dm("racko start")
        await friends[0].click(await friends[0].slash_in_dm("racko stop"), "Abandon")
    assert (await world.dump()).count(b'INSERT INTO "games"') == KEPT_A_HOST + 1


async def test_questions_and_moved_boards_are_limited(world, friends):
    ada, bo, cy = friends
    await world.start("rackare", friends, pace="relaxed")
    for _time in range(POSTS.most // 2):
        await cy.slash("rackare board")
        await cy.slash("rackare kick", player=ada.member)
        await cy.click(question(world), "Object")
    for command in ("rackare board", "rackare haiku"):
        assert "10 messages for you lately" in await refused(world, cy.slash(command))
    await bo.slash("rackare haiku")
    assert "Done" in await cy.slash("rackare haiku")  # Agreeing posts nothing.
    await world.wait(POSTS.seconds)
    assert not (await cy.slash("rackare board")).ephemeral


@pytest.mark.parametrize("dms", ["open", "closed"])
@pytest.mark.parametrize("way", ["pausing", "leaving"])
async def test_stopping_and_going_on_rings_nobody_without_end(world, friends, troubles, dms, way):
    ada, bo, cy = friends  # Cy is awaited in the first two rounds.
    if dms == "closed":
        troubles.close_dms(cy)
    await world.start("rackare", friends, pace="relaxed")
    for _time in range(MOST_REMINDERS + 3):
        friend, stop, go = (ada, "Pause", "Resume") if way == "pausing" else (bo, "Leave", "Join")
        await friend.more(stop, table_board(world))
        await friend.click(table_board(world), go)
        await world.wait(1)
    cards = dms == "open"
    assert MOST_REMINDERS - 1 <= len(troubles.phones.of(cy)) - cards <= MOST_REMINDERS
    rings = len(troubles.phones.of(cy))
    await world.wait(2 * DAY + 60)
    assert len(troubles.phones.of(cy)) > rings


async def test_mentioning_the_bot_gets_one_member_only_so_many_hellos(world, friends):
    ada, _bo, rude = friends
    mention = f"<@{world.env.bot.user.id}>"
    for _time in range(POSTS.most + 2):
        await rude.member.send(world.channel, mention)
    assert len(world.screens()) == POSTS.most
    await ada.member.send(world.channel, mention)
    await world.wait(POSTS.seconds)
    await rude.member.send(world.channel, mention)
    assert len(world.screens()) == POSTS.most + 2
