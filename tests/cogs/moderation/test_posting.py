"""The bot posts only words that their author could post, and goes round no word filter unasked."""

import pytest

from bot.store.servers import ServerSettings
from tests.support import server
from tests.support.forms import open_form, send, showing, write
from tests.support.options import choose, chosen, set_penalty
from tests.support.people import counted_requests, refused, threads
from tests.support.players import king_round, lay, sentences
from tests.support.rackare_variants import start_as_pros

SILENCED = {
    "timed out": server.time_out,
    "muted": server.mute,
    "shut out": lambda friend: server.deny(friend, "view_channel"),
}


def is_only_handed_back(world, words, answer):
    return [screen.id for screen in showing(world, words)] == [answer.id] and answer.ephemeral


@pytest.mark.parametrize("how", SILENCED)
async def test_a_silenced_member_writes_nothing_from_their_dm_and_still_plays(world, friends, how):
    _ada, bo, _cy = friends
    await world.start("rackare", friends)
    form = await open_form(bo, bo.view, "Write")
    await SILENCED[how](bo)
    answer = await send(bo, form, "a quokka")
    assert "You cannot write in" in answer
    assert is_only_handed_back(world, "quokka", answer)
    with counted_requests(world) as requests:
        await lay(bo)
    assert "Played" in bo.view
    assert not [each for each in requests if each.method == "GET"]


async def test_in_the_channel_the_writer_is_not_fetched(world, friends):
    _ada, bo, cy = friends
    await world.start("rackare", friends)
    await server.mute(bo)
    for friend in (bo, cy):
        await friend.click(world.board, "My cards")
    with counted_requests(world) as requests:
        assert "You cannot write here" in await write(bo, "a quokka")
        assert "wombat" in await write(cy, "a wombat")
        assert "Played" in await cy.tap("Play")
    assert not [each for each in requests if str(cy.id) in each.path]


async def test_a_card_that_was_written_before_a_timeout_waits_until_it_is_over(world, friends):
    ada, bo, cy = friends
    await world.start("rackare", friends)
    await write(bo, "a quokka")
    await server.time_out(bo, seconds=30)
    answer = await refused(world, bo.tap("Play"))
    assert "cannot write" in answer
    assert "> a quokka" in answer
    await world.wait(31)
    await bo.tap("Play")
    await lay(cy)
    await ada.tap("Read all")
    assert "quokka" in str(sentences(world))


async def test_a_kick_takes_back_a_written_card_that_has_not_been_read(world, friends, mod):
    ada, bo, cy = friends
    await world.start("rackare", friends, computers=1)
    await write(bo, "a quokka")
    await bo.tap("Play")
    await lay(cy)
    await mod.slash("rackare kick", player=bo.member)
    await ada.tap("Read all")
    assert (len(sentences(world)), showing(world, "quokka")) == (3, [])


async def test_someone_who_has_left_the_server_loses_their_seat(world):
    *_others, di = friends = world.friends(4)
    await world.start("rackare", friends)
    await server.remove_from_server(di)
    answer = await write(di, "a quokka")
    assert ("no longer on that server" in answer, answer.buttons) == (True, {})
    assert is_only_handed_back(world, "quokka", answer)
    assert "Di 0 (has left)" in world.board


@pytest.mark.parametrize("trouble", ["fails", "is slow"])
async def test_if_discord_does_not_say_the_answer_is_no(world, friends, troubles, trouble):
    bo = friends[1]
    await world.start("rackare", friends)
    failing = troubles.failing("GET /guilds/*/members/*")
    async with failing if trouble == "fails" else troubles.slow("GET", 2):
        answer = await write(bo, "a quokka")
    assert "did not tell me" in answer
    assert is_only_handed_back(world, "quokka", answer)
    form = await open_form(bo, answer, "Write")
    assert "because of a quokka" in await send(bo, form, "a quokka")


@pytest.mark.parametrize("kind", ["thread", "private thread", "voice chat"])
async def test_each_kind_of_channel_has_its_own_rights(world, friends, troubles, kind):
    _ada, bo, cy = friends
    await troubles.move_to(kind, friends)
    if kind == "voice chat":
        world.env.backend.edit_role(world.guild.id, world.guild.id, {"permissions": 2**40 - 9})
    await world.start("rackare", friends)
    if kind == "private thread":
        world.env.backend.remove_thread_member(world.channel.id, bo.id)
    else:
        await server.deny(bo, "send_messages_in_threads" if kind == "thread" else "connect")
    assert "cannot write" in await write(bo, "a quokka")
    assert "because of a wombat" in await write(cy, "a wombat")


async def test_a_muted_member_proposes_no_penalty_and_suggests_no_card(world, friends, admin):
    ada = friends[0]
    await server.mute(ada)
    answer = await refused(world, ada.slash("rackare start", penalty="Lick a quokka"))
    assert "cannot write here" in answer
    assert is_only_handed_back(world, "quokka", answer)
    await ada.slash("rackare start", pro=True)
    assert "> Lick a wombat" in await refused(world, set_penalty(ada, "Lick a wombat"))
    assert "cannot post that for you.\n- a numbat" in await ada.slash("decks add", card="a numbat")
    assert "No suggestions" in await admin.slash("decks review")


async def test_a_penalty_for_a_thread_is_checked_when_the_thread_is_asked_for(world, friends):
    ada, bo, _cy = friends
    await ada.slash("racko start")
    busy = await bo.slash("rackare start", penalty="Lick a quokka")
    await server.set_automod(world)
    assert "> Lick a quokka" in await bo.click(busy, "In a thread")
    assert threads(world) == []


@pytest.mark.parametrize("since", ["nothing", "muted", "gone", "automod"])
async def test_a_rematch_has_the_penalty_only_if_it_could_be_proposed_now(world, friends, since):
    ada, bo, _cy = friends
    await world.start("rackare", friends, penalty="Lick a quokka", points_target=1)
    await king_round(world, friends)
    changes = {"muted": server.mute, "gone": server.remove_from_server}
    if since in changes:
        await changes[since](ada)
    await server.set_automod(world, since == "automod")
    await bo.click(world.board, "Rematch")
    assert "Are you a pro" in world.board
    assert ("quokka" in world.board) == (since == "nothing")


async def test_with_automod_typing_is_off_until_an_admin_turns_it_on(world, friends, admin):
    ada, bo, _cy = friends
    await admin.slash("settings", pace="live")  # This stores the settings, and chooses no typing.
    await world.start("rackare", friends)
    form = await open_form(bo, bo.view, "Write")
    await server.set_automod(world)
    assert "Write" not in bo.view.buttons
    answer = await send(bo, form, "a quokka")
    assert "AutoMod cannot check them" in answer
    assert is_only_handed_back(world, "quokka", answer)
    other = world.guild.create_text_channel("other")
    assert "AutoMod" in await refused(world, ada.slash("rackare start", other, penalty="Hop"))
    lobby = await ada.slash("rackare start", other, pro=True)
    assert "written cards are off" in lobby
    assert "Change the penalty" not in lobby.buttons
    assert "is suggested" in await bo.slash("decks add", card="a numbat")

    await world.restart()
    panel = await admin.slash("settings")
    assert "Players may not write cards" in chosen(panel)
    assert "off because this server has AutoMod rules" in panel
    assert "AutoMod cannot check written" in await choose(admin, panel, "Players may write cards")
    await world.restart()
    assert "because of a wombat" in await write(bo, "a wombat")


async def test_typing_comes_back_when_the_rules_go(world, friends):
    await server.set_automod(world)
    await world.start("rackare", friends)
    await server.set_automod(world, False)
    assert "Write" in friends[1].view.enabled
    assert world.env.bot.services.servers[world.guild.id] == ServerSettings()


async def test_while_typing_is_off_the_usual_penalty_stands_in(world, friends, admin):
    await start_as_pros(world, friends, penalty="Lick a quokka")
    assert "quokka" in world.board
    await admin.slash("settings", write_ins=False)
    assert "Say something nice" in await world.friend("Di").click(world.board, "Join")
    assert not showing(world, "quokka")


async def test_turning_typing_off_stops_penalties_and_cards_in_a_blank(world, friends, admin):
    ada, bo, _cy = friends
    await world.start("rackare", friends)
    await write(bo, "a quokka")
    await admin.slash("settings", write_ins=False)
    assert "turned written cards off" in await refused(world, bo.tap("Play"))
    other = world.guild.create_text_channel("other")
    assert "penalties too" in await refused(world, ada.slash("rackare start", other, penalty="Hop"))


@pytest.mark.parametrize(
    "disguise",
    ["<<:xx:1>{id}>", "<<<:xx:1>1>{id}>", "<\u200b:xx:{id}>", "&lt;:xx:{id}&gt;", "<<b>:xx:{id}>"],
)
async def test_no_card_becomes_another_servers_emoji(world, friends, admin, disguise):
    typed = "my " + disguise.format(id=2**60)
    await world.start("rackare", friends)
    for answer in (await write(friends[1], typed), await admin.slash("decks add", card=typed)):
        assert (answer.emoji, ":xx:" in answer) == ([], True)


async def test_a_card_that_shows_nothing_is_empty(world, friends):
    await world.start("rackare", friends)
    for blank in ("\u3164", "\uffa0 \u2800", "\ufe0f\U000e0041"):
        assert "The card is empty" in await write(friends[1], blank)


async def test_a_404_that_names_no_member_costs_nobody_in_a_private_thread_their_seat(
    world, friends, troubles
):
    await troubles.move_to("private thread", friends)
    await world.start("rackare", friends)
    await friends[1].click(world.board, "My cards")
    world.env.inject_error("GET", "/channels/*/thread-members/*", status=404, times=None)
    assert "because of a quokka" in await write(friends[1], "a quokka")
    assert "has left" not in world.board
