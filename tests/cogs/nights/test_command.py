"""`night`: who may link an event, what they are told, and unlinking it."""

import pytest

from tests.support.decks import bring, sheet
from tests.support.events import link, lobbies, mentions
from tests.support.people import DAY, refused
from tests.support.server import mute, private_channel


async def suggested(friend, typed=""):
    found = await friend.member.autocomplete(friend.world.channel, "rackare night", "event", typed)
    return {each["name"]: each["value"] for each in found}


async def test_the_reply_says_what_will_happen_and_when(world, organiser, event):
    reply = await link(organiser, event, "racko")
    assert reply.ephemeral
    assert "Each time that Friday night starts, I open a lobby for Rack-O here" in reply
    assert f"It starts on <t:{int(event.starts.timestamp())}:f>" in reply
    assert "I use a thread" in reply
    assert world.screens() == []


async def test_it_takes_manage_events_or_manage_server(world, friends, mod, admin, event):
    for member in (friends[0], mod):
        assert "Manage Events or Manage Server" in await refused(world, link(member, event))
    assert "Each time" in await link(admin, event)
    assert "Manage Events" in await link(friends[0], event, off=True)


async def test_help_lists_it_only_for_those_who_may_use_it(world, friends, organiser):
    for member, is_listed in ((friends[0], False), (organiser, True)):
        page = await member.slash("help")
        page = world.answer(await member.member.select(page.message, ["racko"]))
        assert ("/racko night" in page) == is_listed


async def test_with_no_events_it_says_in_two_lines_how_to_make_one(organiser):
    [(label, value)] = (await suggested(organiser)).items()
    assert "No events yet" in label
    reply = await organiser.slash("rackare night", event=value)
    assert "Create Event" in reply
    assert len(reply.text.splitlines()) == 2


async def test_events_are_suggested_by_date_less_those_hidden_from_the_asker(
    world, events, friends, organiser
):
    later, sooner = await events.make("Quiz", after=2 * DAY), await events.make("x" * 100)
    secret = await events.make("Staff", voice=await private_channel(world, friends))
    assert await suggested(organiser) == {
        "x" * 87 + "… · Thu 1 Jan": str(sooner.id),
        "Quiz · Sat 3 Jan": str(later.id),
    }
    assert list(await suggested(organiser, "QUI")) == ["Quiz · Sat 3 Jan"]
    assert "cannot tell which event" in await link(organiser, secret)


async def test_a_typed_name_or_a_pasted_link_will_do_unless_it_is_unclear(
    world, events, organiser, event
):
    link = f"https://discord.com/events/{world.guild.id}/{event.id}"
    for typed in (" friday NIGHT", "Friday night · Thu 1 Jan", link):
        assert "Each time that Friday night" in await organiser.slash("racko night", event=typed)
    await events.make(after=DAY)
    for typed in ("Friday night", "Monday", "1"):
        assert "Pick one from the list" in await organiser.slash("racko night", event=typed)


async def test_an_events_name_stays_text_and_is_neither_posted_nor_stored(
    world, events, friends, organiser
):
    event = await events.make("@everyone **Zorp** https://zorp.example")
    await event.interest(*friends)
    reply = await link(organiser, event)
    assert r"\@everyone \*\*Zorp\*\* https\://zorp\.example" in reply.markdown
    await event.wait()
    assert len(world.screens()) == 2
    assert not any("Zorp" in screen for screen in world.screens())
    assert b"Zorp" not in await world.dump()


@pytest.mark.parametrize(
    ("permission", "name"), [("send_messages", "Send Messages"), ("add_reactions", "Add Reactions")]
)
async def test_a_permission_that_the_bot_lacks_is_named_now(
    world, troubles, organiser, event, permission, name
):
    async with troubles.without(permission):
        assert f"I need {name} here" in await link(organiser, event)
    await event.wait()
    assert world.screens() == []


async def test_decks_that_cannot_supply_a_game_are_named_now(world, admin, event):
    await bring(admin, "tiny", sheet("tiny", prompts=2, answers=4))
    await world.env.bot.services.servers.change(world.guild.id, decks=("tiny",))
    assert "too few cards for a game" in await link(admin, event)


async def test_the_reply_says_if_no_thread_can_be_made(troubles, organiser, event):
    async with troubles.without("create_public_threads"):
        assert "the lobby waits if another game" in await link(organiser, event)


async def test_someone_who_cannot_post_here_cannot_have_the_bot_do_it(organiser, event):
    await mute(organiser)
    assert "You cannot write here" in await link(organiser, event)


async def test_a_voice_event_opens_its_lobby_when_somebody_starts_it(world, events, organiser):
    event = await events.make(voice=world.guild.create_voice_channel("lounge"))
    assert "somebody must start it" in await link(organiser, event)
    await world.wait(DAY)
    assert lobbies(world) == []
    await event.go_on_by_hand()
    assert len(lobbies(world)) == 1


async def test_a_voice_channel_that_the_bot_cannot_view_is_named_now(
    world, troubles, events, organiser
):
    here, world.channel = world.channel, world.guild.create_voice_channel("lounge")
    event = await events.make(voice=world.channel)
    async with troubles.without("view_channel"):
        reply = await link(organiser, event, channel=here)
    assert f"I need View Channel in <#{world.channel.id}>" in reply


async def test_tying_an_event_that_is_on_opens_its_lobby_at_once(world, organiser, event):
    await event.wait()
    assert "It is on now, so I begin at once" in await link(organiser, event)
    assert len(lobbies(world)) == 1


async def test_tying_it_elsewhere_moves_it(world, organiser, night):
    other = world.guild.create_text_channel("other")
    reply = await link(organiser, night, "racko", other)
    assert f"no longer opens a lobby in <#{world.channel.id}>" in reply
    await night.wait()
    assert lobbies(world) == []
    assert "Rack-O · game night" in world.board_in(other)


@pytest.mark.parametrize("changed", ["game", "channel"])
async def test_tying_it_anew_while_it_is_on_frees_the_channel(world, organiser, night, changed):
    await night.wait()
    other = world.guild.create_text_channel("other")
    await link(organiser, night, **{"game": "racko"} if changed == "game" else {"channel": other})
    assert "I have closed its lobby" in world.board
    assert (len(mentions(world)), world.screens(other)) == (1, [])


async def test_off_unties_it_and_keeps_nothing(world, organiser, night):
    assert "no longer opens a lobby" in await link(organiser, night, off=True)
    assert str(night.id).encode() not in await world.dump()
    assert "nothing changed" in await link(organiser, night, off=True)
    await night.wait()
    assert world.screens() == []


async def test_off_and_on_again_mentions_nobody_a_second_time(world, organiser, night):
    await night.wait()
    await link(organiser, night, off=True)
    assert "This game night is over" in world.board
    assert "this begins the next time" in await link(organiser, night)
    assert (len(mentions(world)), lobbies(world)) == (1, [])
    await night.wait()
    await night.wait()
    assert (len(mentions(world)), len(lobbies(world))) == (2, 1)


async def test_it_is_all_in_swedish(world, admin, friends, event):
    await admin.slash("settings", language="sv")
    assert list(await suggested(admin)) == ["Friday night · tors 1 jan."]
    assert "Varje gång Friday night börjar" in await link(admin, event)
    await event.wait()
    call, lobby = world.screens()
    assert "Spelkväll! Bordet för Rackare! är öppet." in call
    assert "Rackare! · spelkväll" in lobby
    await friends[0].click(call, "Gå med")
    assert "Ada (värd)" in world.board
