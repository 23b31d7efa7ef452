"""The panel of `/settings`, and the language that it chooses."""

import pytest

from tests.support.decks import MANAGER, bring, default_answers, sheet
from tests.support.options import choose, chosen, open_options, picked
from tests.support.people import leave, refused
from tests.support.players import hand, whose_turn


@pytest.fixture
def admin(world):
    return world.friend("Admin", permissions=MANAGER)


async def test_each_menu_saves_at_once_and_shows_what_the_options_set(world, admin):
    panel = await admin.slash("settings")
    assert panel.ephemeral
    await world.restart()
    for picks in (["Pictures: off,"], ["Players may not"], ["Relaxed:"], ["en-mild", "sv"]):
        panel = await choose(admin, panel, *picks)
        assert "Saved" in panel
    await world.restart()
    assert chosen(await admin.slash("settings")) == chosen(panel)
    await admin.slash("rackare start")
    assert "written cards are off on this server · decks: en-mild, sv · two days" in world.board

    typed = {"pictures": True, "write_ins": True, "pace": "live", "decks": "default"}
    assert chosen(await admin.slash("settings", language="en", **typed)) == [
        "Language: English",
        "Pictures: on",
        "Players may write cards",
        "Live: 1-2 minutes a move",
        "en · English, a little rude",
        "en-2 · English, box 2, a little rude",
    ]


async def test_a_menu_needs_manage_server_when_it_is_used(world, admin):
    panel = await admin.slash("settings")
    world.env.backend.get_guild(world.guild.id).members[admin.id].role_ids.clear()
    before = await world.dump()
    assert "Manage Server" in await choose(admin, panel, "Language: Svenska")
    assert await world.dump() == before


async def test_a_full_menu_of_decks_leaves_out_one_of_another_language(world, admin):
    await admin.slash("decks add", card="a goat")
    for number in range(19):
        await bring(admin, f"deck{number}", sheet(f"deck{number}", 1, 2))
    for decks, left_out in (("default", "sv-mild"), ("sv-mild", "sv-2")):
        options = (await admin.slash("settings", decks=decks)).menus[-1]["options"]
        assert len(options) == 25
        assert left_out not in {option["value"] for option in options}
    await admin.slash("rackare start")
    assert "sv-mild · Swedish, nothing rude" in picked(await open_options(admin))


async def test_leaving_out_the_servers_own_cards_is_said_and_the_usual_decks_follow_the_language(
    world, admin
):
    await admin.slash("decks add", card="a goat")
    panel = await choose(admin, await admin.slash("settings"), "en-mild")
    assert "The cards typed on this server are left out" in panel
    panel = await choose(admin, panel, "en", "own")
    assert "left out" not in panel
    panel = await choose(admin, panel, "Language: Svenska")
    assert "Serverns inställningar" in panel
    assert [label.split()[0] for label in chosen(panel)[-2:]] == ["sv", "own"]


async def test_an_admins_language_holds_for_every_reply_in_the_server_and_its_games_dms(
    world, admin
):
    ada, bo = world.friends(2)
    await admin.slash("settings", language="sv")
    await ada.slash("racko start")
    assert "Bara värden" in await refused(world, bo.click(world.board, "Dela ut"))
    form = await ada.member.click(world.board.message, label="Alternativ")
    assert form.modal["title"] == "Alternativ"
    for command, words in {
        "racko rules": "Dra",
        "racko daily": "Datorn",
        "scores leaderboard": "Ingen",
        "decks list": "svar",
        "help": "Jag är Rackbot",
    }.items():
        assert words in await bo.slash(command), command
    await bo.click(world.board, "Gå med")
    await ada.click(world.board, "Dela ut")
    views = {friend: friend.dms[-1] for friend in (ada, bo)}
    waiting = next(friend for friend, view in views.items() if "Dra" not in view.enabled)
    assert "inte din tur" in await waiting.click_late(views[waiting], "Dra")
    assert "Your turn" in await world.friend("Cy").slash_in_dm("racko start")

    await admin.slash("settings", language="auto")
    assert "I am Rackbot" in await bo.slash("help")


async def test_a_game_that_was_dealt_keeps_its_language_in_its_replies_too(world, admin):
    friends = world.friends(2)
    await world.start("racko", friends)
    await admin.slash("settings", language="sv")
    mover = whose_turn(friends)
    old_view = mover.view
    assert "You are playing" in await friends[1].click(world.board, "More")
    assert "Draw a card" in await mover.slash("racko rules")
    assert "Jag är Rackbot" in await mover.slash("help")
    assert "Datorn" in await mover.slash("racko daily")
    assert "Dra" in await admin.slash("racko rules")
    await leave(friends[0])
    assert "slutställning" in (await mover.click_late(old_view, "Draw")).text.lower()


@pytest.mark.parametrize("by", ["the admin", "Discord"])
async def test_an_open_lobby_takes_a_new_language_with_its_cards(world, admin, by):
    ada, bo, _cy = friends = world.friends(3)
    await ada.slash("rackare start")
    for guest in friends[1:]:
        await guest.click(world.board, "Join")
    if by == "the admin":
        await admin.slash("settings", language="sv")
        await ada.click(world.board, "Dela ut")
    else:
        world.env.backend.edit_guild(world.guild.id, {"preferred_locale": "sv-SE"})
        await ada.click(world.board, "Deal")
    assert "är Rackarkung" in world.board
    cards = {card.lower() for card in hand(bo.dms[-1])}
    assert len(cards & default_answers("sv")) == 7
