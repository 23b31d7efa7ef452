"""A night's lobby: its host, its options, its place, and those whom it has no seat for."""

import pytest

from tests.support.decks import start_adult_game
from tests.support.events import link, lobbies, mentions
from tests.support.people import DAY, HOUR, MINUTE, forget, leave, question, refused, threads
from tests.support.players import king_round
from tests.support.whole_games import forfeit

RELAXED = {"pace": "relaxed"}


async def test_the_first_to_join_hosts_and_the_game_is_like_any_other(world, friends, night):
    ada, bo, cy = friends
    await night.wait()
    assert "The first to join is the host" in world.board
    await cy.click(mentions(world)[0], "Join")
    await ada.click(world.board, "Join")
    await bo.slash("rackare join")
    assert "Cy (host), Ada, Bo" in world.board
    assert "Only the host can deal" in await ada.click(world.board, "Deal")
    await cy.click(world.board, "Deal")
    await king_round(world, friends)
    await night.delete()
    await king_round(world, friends)
    assert len(mentions(world)) == 1


@pytest.mark.parametrize("label", ["Deal", "Options", "Add computer", "Leave"])
async def test_an_empty_lobbys_other_buttons_offer_to_join(world, friends, night, label):
    await night.wait()
    assert "Join" in (await refused(world, friends[0].click(world.board, label))).buttons


async def test_a_moderator_can_use_an_empty_lobbys_buttons(world, mod, friends, night):
    await night.wait()
    assert "This game needs at least 2 people" in await mod.click(world.board, "Deal")
    await mod.click(world.board, "Add computer")
    await world.restart()
    await friends[0].click(world.board, "Join")
    assert "Abacus 🤖, Ada (host)" in world.board


@pytest.mark.parametrize("how", ["leaves", "is kicked", "is forgotten"])
async def test_it_stays_open_when_its_only_player_goes(world, friends, mod, night, how):
    ada, bo, _cy = friends
    await night.wait()
    await ada.click(world.board, "Join")
    if how == "is kicked":
        await mod.slash("rackare kick", player=ada.member)
    else:
        await (forget(ada) if how == "is forgotten" else leave(ada, "rackare"))
    assert "nobody yet" in world.board
    await bo.click(world.board, "Join")
    assert "Bo (host)" in world.board


async def test_it_is_not_replaced_until_the_event_is_over(world, friends, night):
    ada, bo, _cy = friends
    await night.wait()
    await ada.click(world.board, "Join")
    await world.wait(2 * HOUR)
    for command in ("racko start", "rackare start", "racko join"):
        assert "already has a game" in await refused(world, bo.slash(command))
    assert "not in this game" in await refused(world, bo.slash("rackare stop"))
    await night.wait()
    assert lobbies(world) == []
    assert "Ada (host)" in world.board
    await world.wait(10 * MINUTE)
    await bo.slash("racko start")
    assert "Rack-O" in world.board


async def test_the_first_to_join_can_neither_stop_it_nor_kick_the_others(world, friends, night):
    ada, bo, cy = friends
    await night.wait()
    lobby = world.board
    for friend in (cy, ada, bo):
        await friend.click(lobby, "Join")
        assert "only a moderator can stop it" in await refused(world, cy.slash("rackare stop"))
    await cy.slash("rackare kick", player=ada.member)
    assert "Cy (host), Ada, Bo" in lobbies(world)[0]
    await bo.click(question(world), "Agree")
    assert "Cy (host), Bo" in lobbies(world)[0]


async def test_a_lobby_that_lies_idle_for_a_day_does_not_call_the_night_over(
    world, events, organiser
):
    await link(organiser, await events.make(lasts=2 * DAY))
    await world.wait(DAY + 2 * HOUR)
    assert "so I have closed it" in world.board


async def test_if_a_moderator_stops_it_the_mentions_still_lead_to_a_table(
    world, friends, mod, night
):
    ada, bo, _cy = friends
    await night.wait()
    await mod.slash("rackare stop")
    for friend in (ada, bo):
        await friend.click(mentions(world)[0], "Join")
    assert "Ada (host), Bo" in world.board


async def test_it_has_the_options_of_the_last_game_of_its_kind_there(
    world, friends, organiser, event
):
    ada, bo, _cy = friends
    here, other = world.channel, world.guild.create_text_channel("other")
    await forfeit(world, ada, bo, points_target=200)
    await forfeit(world, ada, bo, points_target=300, bonus_racko=True, computers=1, **RELAXED)
    await world.start("rackare", friends, points_target=1, haiku=False)
    await king_round(world, friends)
    world.channel = other
    await forfeit(world, ada, bo, points_target=400)
    await link(organiser, event, "racko", here)
    await event.wait()
    lobby = world.board_in(here)
    assert "To 300 points · Bonus for numbers in a row · two days a move" in lobby
    assert "nobody yet" in lobby


@pytest.mark.parametrize("is_restricted", [True, False])
async def test_adult_decks_are_carried_over_only_while_the_channel_is_age_restricted(
    world, friends, night, is_restricted
):
    await start_adult_game(world, friends, points_target=1, haiku=False)
    await king_round(world, friends)
    await world.restrict_age(is_restricted)
    await night.wait()
    [lobby] = lobbies(world)
    assert ("chili" in lobby) == is_restricted


async def test_a_lobby_that_was_opened_early_becomes_the_nights(world, friends, night):
    ada, bo, cy = friends
    night.move_turn(2 * HOUR)
    await cy.slash("rackare start", points_target=3)
    await night.wait()
    call, lobby = world.screens()
    assert call.pings == [ada.id, bo.id]
    assert "game night" in lobby
    assert "Cy (host)" in lobby
    await world.wait(HOUR)
    assert "already has a game" in await bo.slash("racko start")


@pytest.mark.parametrize(("game", "hours"), [("racko", 0), ("rackare", 12)])
async def test_another_games_idle_lobby_or_a_long_forgotten_one_gives_way(
    world, friends, night, game, hours
):
    await friends[0].slash(f"{game} start")
    night.move_turn(hours * HOUR)
    await night.wait()
    assert "nobody yet" in world.board
    assert threads(world) == []


async def test_with_a_game_in_play_the_night_gets_a_thread_and_uses_it_again(world, friends, night):
    await world.start("racko", friends, **RELAXED)
    for turn in (1, 2):
        await night.wait()
        [thread] = threads(world)
        assert thread.name == "Rackare! · game night"
        assert (len(mentions(world, thread)), len(lobbies(world, thread))) == (turn, 1)
        assert "Rack-O · hand 1" in world.board
        assert f"a seat for you in <#{thread.id}>" in await friends[2].slash("rackare join")
        await night.wait()
        night.move_turn(-6 * DAY)


@pytest.mark.parametrize("why", ["no permission", "refused"])
async def test_with_no_thread_it_says_so_once_and_waits_for_the_game(
    world, troubles, friends, night, why
):
    ada, bo, _cy = friends
    await world.start("racko", [ada, bo], **RELAXED)
    no_thread = troubles.failing("POST /channels/*/threads", status=400, code=160006)
    async with no_thread if why == "refused" else troubles.without("create_public_threads"):
        await night.wait()
        await world.restart()
        await world.wait(10 * MINUTE)
        [_notice] = [each for each in world.screens() if "Game night has to wait" in each]
        assert lobbies(world) == []
        await leave(ada)
    standings, _notice, call, lobby = world.screens()
    assert "final standings" in standings
    assert call.pings == [ada.id, bo.id]
    assert "game night" in lobby


async def test_a_night_that_has_waited_until_its_end_opens_nothing(world, troubles, friends, night):
    await world.start("racko", friends[:2], **RELAXED)
    async with troubles.without("create_public_threads"):
        await night.wait()
        await night.wait()
    await leave(friends[0])
    await world.wait(MINUTE)
    assert (mentions(world), lobbies(world), threads(world)) == ([], [], [])


async def test_two_nights_at_once_get_a_table_each(world, events, organiser, night):
    await link(organiser, await events.make("Rack-O night"), "racko")
    await night.wait()
    [thread] = threads(world)
    assert "Rackare! · game night" in world.board
    assert "Rack-O · game night" in world.board_in(thread)


@pytest.mark.parametrize("is_dealt", [False, True])
async def test_those_with_no_seat_meet_at_one_second_table(world, organiser, event, is_dealt):
    crowd = [world.friend(f"P{number}") for number in range(7)]
    await link(organiser, event, "racko")
    await event.wait()
    [call] = mentions(world)
    for friend in crowd[:4]:
        await friend.click(call, "Join")
    if is_dealt:
        await crowd[0].click(world.board, "Deal")
    fifth, sixth, seventh = crowd[4:]
    offers = [await friend.click(call, "Join") for friend in (fifth, sixth)]
    assert "You can still follow the game" in offers[0]
    await fifth.click(offers[0], "In a thread")
    [thread] = threads(world)
    assert f"a seat for you in <#{thread.id}>" in await sixth.click(offers[1], "In a thread")
    assert f"a seat for you in <#{thread.id}>" in await seventh.click(call, "Join")
    assert len(threads(world)) == 1


async def test_the_months_first_night_names_last_months_champion_and_nothing_else_does(
    world, events, friends, organiser
):
    ada, bo, _cy = friends
    await forfeit(world, ada, bo)
    event = await events.make(after=32 * DAY)
    await link(organiser, event, "racko")
    await event.wait()
    await world.restart()
    named, lobby = world.screens()[-2:]
    assert named.text == "🏆 January's champion at Rack-O is Ada, with 1 win."
    assert "game night" in lobby
    for friend in (ada, bo):
        await friend.click(world.board, "Join")
    await ada.click(world.board, "Deal")
    await leave(ada)
    assert "Wins in February so far: Bo 1" in world.board
    await event.wait()
    await event.wait()
    assert len(lobbies(world)) == 1
    assert [each.id for each in world.screens() if "champion" in each] == [named.id]
