"""The five rules of moderation at the daily prompt, striking, and hiding an answer."""

import pytest

from tests.support import forms
from tests.support.daily import next_day
from tests.support.daily_prompt import (
    answer,
    cards,
    on_ballot,
    posts,
    prompt_of,
    strike,
    to_prompt,
    type_card,
    vote,
    win,
)
from tests.support.decks import bring
from tests.support.forms import open_form, send, showing
from tests.support.people import DAY, HOUR, forget, refused
from tests.support.server import mute, remove_from_server, set_automod, time_out


def in_public(world, words):
    return [screen for screen in showing(world, words) if not screen.ephemeral]


def letter_with(screen, words):
    [letter] = [letter for letter, line in on_ballot(screen).items() if words in line]
    return letter


# Rule 1: only the words of someone who could post them.


@pytest.mark.parametrize("restrict", [mute, time_out])
async def test_a_restricted_member_cannot_send_or_play_a_written_card(world, friends, restrict):
    ada, bo, _cy = friends
    form = await open_form(ada, await ada.slash("rackare daily"), "Write")
    drafted = await type_card(bo, await bo.slash("rackare daily"), "a rude goat")
    for friend in (ada, bo):
        await restrict(friend)
    assert "> a rude goat" in await send(ada, form, "a rude goat")
    assert "Your answer is in" not in await bo.click_late(drafted, "Play")
    assert (await world.dump()).count(b"rude goat") == 2  # Bo's draft, as a card and as written.
    assert posts(world) == []


@pytest.mark.parametrize("restrict", [mute, remove_from_server, forget])
async def test_a_card_is_not_posted_if_its_author_has_since_lost_the_right(
    world, friends, restrict
):
    ada, bo, cy = friends
    await answer(ada, "a rude goat")
    await answer(bo, "a kind goat")
    await next_day(world)
    await vote(bo, "rude")
    await vote(cy, "rude")
    await restrict(ada)
    await next_day(world)
    assert "I can no longer show the winning answer" in posts(world)[-1]
    assert in_public(world, "rude goat") == in_public(world, "Ada") == []


# Rule 2: nothing goes round AutoMod.


async def test_under_automod_there_is_no_writing_until_an_admin_allows_it(world, friends, admin):
    ada = friends[0]
    before = await ada.slash("rackare daily")
    await set_automod(world)
    assert "Write" not in (await ada.slash("rackare daily")).buttons
    assert "AutoMod" in await refused(world, ada.click(before, "Write"))
    await admin.slash("settings", write_ins=True)
    await answer(ada, "a goat")


@pytest.mark.parametrize("days_later", [0, 1])
async def test_turning_typing_off_takes_written_answers_out(world, friends, admin, days_later):
    ada, bo, cy = friends
    await answer(ada, "a rude goat")
    await answer(bo)
    if days_later:
        await next_day(world)
        await vote(bo, "goat")
        assert "goat" in await cy.slash("rackare daily")
    await admin.slash("settings", write_ins=False)
    if not days_later:
        await next_day(world)
    for voter in (cy, admin):
        assert "goat" not in str((await vote(voter))[0])
    await next_day(world)
    assert "won the day" in posts(world)[-1]
    assert in_public(world, "goat") == []
    assert "Your answer was removed" in await ada.slash("rackare daily")


# Rule 3: shown only where it was typed.


async def test_a_written_winner_is_listed_only_in_its_channel(world, friends):
    ada, bo, cy = friends
    await win(world, ada, [bo, cy], "a secret goat")
    other = world.guild.create_text_channel("other")
    for command in ("scores best", "scores daily", "rackare daily"):
        assert "goat" not in await ada.slash(command, other)


async def test_adult_decks_are_dealt_only_in_an_age_restricted_channel(world, admin):
    await world.restrict_age(True)
    await bring(admin, "chili", adult=True)
    await admin.slash("settings", decks="chili")
    assert "chili" in await admin.slash("rackare daily")
    assert "chili" not in await admin.slash(
        "rackare daily", world.guild.create_text_channel("kids")
    )


@pytest.mark.parametrize("adult", ["deck", "writing"])
@pytest.mark.parametrize("days_later", [0, 1, 2])
async def test_nothing_adult_shows_once_the_channel_is_not_restricted(
    world, friends, admin, adult, days_later
):
    ada, bo, _cy = friends
    await world.restrict_age(True)
    if adult == "deck":
        await bring(admin, "chili", adult=True)
        await admin.slash("settings", decks="chili")
    await answer(ada, "a chili goat" if adult == "writing" else None)
    if days_later:
        await next_day(world)
        await vote(bo, "chili")
    if days_later == 2:
        await next_day(world, margin=-1)
    await world.restrict_age(False)
    before = len(showing(world, "chili"))
    for _day in range(3):
        await world.wait(2)
        for friend in (ada, bo):
            await friend.slash("rackare daily")
        if "Strike" in (screen := await admin.slash("rackare daily")).buttons:
            await admin.click(screen, "Strike")
        await admin.slash("scores best")
        await admin.slash("decks review")
        await next_day(world)
    assert len(showing(world, "chili")) == before


async def test_lifting_the_age_restriction_deals_a_new_prompt_that_can_be_answered(world, friends):
    ada, bo, _cy = friends
    await world.restrict_age(True)
    await answer(ada, "a chili goat")
    await world.restrict_age(False)
    await answer(bo)
    assert "Your answer was removed" in await to_prompt(ada)
    assert (len(posts(world)), b"chili" in await world.dump()) == (1, False)


# Rule 4: a removal reaches every copy.


async def test_a_struck_answer_leaves_the_ballots_and_the_result_and_stays_out(world, friends, mod):
    ada, bo, cy = friends
    await answer(ada, "a rude goat")
    await answer(bo)
    await next_day(world)
    await vote(bo, "goat")
    ballot = await cy.slash("rackare daily")
    reply = await strike(mod, "rude goat")
    assert "Removed." in reply
    assert "Ada" not in reply
    assert b"rude goat" not in await world.dump()

    after = await cy.click(ballot, letter := letter_with(ballot, "goat"))
    assert (on_ballot(after)[letter], letter in after.enabled) == ("*Removed*", False)
    await cy.click(after, after.enabled[0])
    assert "removed those words" in await type_card(cy, await to_prompt(cy), "A RUDE goat!")
    await next_day(world)
    assert "won the day" in posts(world)[-1]
    assert in_public(world, "goat") == []


@pytest.mark.parametrize(("label", "days"), [("Strike", 1), ("Strike and bar", 30)])
async def test_a_struck_author_loses_todays_written_card_and_cannot_write_for_a_time(
    world, friends, mod, label, days
):
    ada, bo, _cy = friends
    await answer(ada, "a rude goat")
    await next_day(world)
    await answer(ada, "a ruder badger")
    await answer(bo, "a kind otter")
    await strike(mod, "rude goat", label)
    screen = await to_prompt(ada)
    assert "Your answer was removed" in screen
    assert "A moderator removed something you wrote" in await ada.click_late(screen, "Write")
    assert b"badger" not in await world.dump()
    assert "kind otter" in await to_prompt(bo)
    await answer(ada)
    await world.wait(days * DAY - HOUR)
    assert "Write" not in (await to_prompt(ada)).enabled
    await world.wait(HOUR)
    assert "Write" in (await to_prompt(ada)).enabled


@pytest.mark.parametrize("label", ["Strike", "Strike and bar"])
async def test_a_struck_winners_next_card_cannot_win_and_is_not_seen_to_go(
    world, friends, admin, label
):
    ada, bo, cy = friends
    await answer(ada, "a rude goat")
    await next_day(world)
    await vote(bo, "goat")
    await answer(ada, "a ruder newt")
    await next_day(world)
    await strike(admin, "rude goat", label)
    for voter in (bo, cy):
        assert "newt" in str(await vote(voter, "newt"))
    await next_day(world)
    assert in_public(world, "newt") == []
    for command in ("scores best", "decks review"):
        assert "newt" not in await admin.slash(command)
    assert "newt" in await admin.click(await admin.slash("rackare daily"), "Strike")
    assert "2026-01-02 · Your answer was removed" in await ada.slash("rackare daily")


async def test_a_strike_reaches_a_post_whose_reply_was_lost(world, troubles, friends, mod):
    ada, bo, _cy = friends
    await answer(ada, "a rude goat")
    await next_day(world)
    await vote(bo, "goat")
    async with troubles.losing_replies("POST /channels/*/messages", times=1):
        await next_day(world, margin=5)
    assert in_public(world, "rude goat")
    await strike(mod, "rude goat")
    await world.wait(HOUR)
    assert (in_public(world, "rude goat"), len(posts(world))) == ([], 3)


async def test_a_bar_at_a_table_keeps_a_written_answer_out_of_the_vote(world, friends, mod):
    ada, bo, cy = friends
    await answer(bo, "a rude badger")
    await answer(ada)
    await world.start("rackare", friends)
    await forms.read_written(world, friends, bo, "a rude goat")
    await forms.strike(mod, "rude goat", label="Strike and bar")
    await next_day(world)
    [ballot], _hand = await vote(cy)
    assert (len(ballot), "badger" in str(ballot)) == (4, False)


@pytest.mark.parametrize("way", ["strike", "scores remove", "decks hide"])
async def test_removing_a_posted_winner_replaces_the_post(world, friends, admin, way):
    ada, bo, cy = friends
    card = await win(world, ada, [bo, cy], None if way == "decks hide" else "a rude goat")
    today = prompt_of(posts(world)[-1])
    if way == "strike":
        await strike(admin, card)
    elif way == "scores remove":
        await admin.click(await admin.slash("scores remove", sentence=1), "Remove")
    else:
        await admin.slash("decks hide", card=card)
    await world.wait(HOUR)
    assert in_public(world, card) == []
    _first, _second, post = posts(world)
    assert (prompt_of(post), post.files) == (today, {})
    assert card not in await ada.slash("rackare daily")
    assert "Ada · 1 win" in await bo.slash("scores daily")


async def test_removing_an_old_winner_deletes_its_post(world, friends, admin):
    ada, bo, cy = friends
    await win(world, ada, [bo, cy], "a rude goat")
    await world.wait(20 * DAY)
    await admin.click(await admin.slash("scores remove", sentence=1), "Remove")
    assert (len(posts(world)), in_public(world, "goat")) == (2, [])


async def test_a_hidden_card_leaves_hands_and_todays_answers(world, friends, mod):
    ada, *_others = friends
    before = await ada.slash("rackare daily")
    card = await answer(ada)
    await mod.slash("decks hide", card=card)
    screen = await ada.slash("rackare daily")
    assert "Your answer was removed" in screen
    assert (cards(screen)[:6], len(cards(screen))) == (cards(before)[1:], 7)
    assert card not in await ada.click_late(before, "1")


async def test_hiding_todays_prompt_begins_the_day_again(world, friends, mod):
    ada, bo, _cy = friends
    await answer(ada)
    old = await to_prompt(bo)
    await mod.slash("decks hide", card=prompt_of(old))
    assert in_public(world, prompt_of(old)[:8]) == []
    [post] = posts(world)
    for screen in (await bo.click(old, "1"), told := await to_prompt(ada)):
        assert prompt_of(screen)[:8] == prompt_of(post)[:8]
    assert "Your answer was removed" in told


async def test_hiding_the_prompt_of_a_vote_ends_the_vote_and_tells_its_players(world, friends, mod):
    ada, bo, _cy = friends
    await answer(ada)
    await next_day(world)
    await mod.slash("decks hide", card=prompt_of(posts(world)[0]))
    assert (await vote(bo))[0] == []
    assert "Your answer was removed" in await ada.slash("rackare daily")
    assert "nothing left to strike" in await mod.click(await to_prompt(mod), "Strike")


async def test_a_moderator_pages_through_the_vote_with_hidden_answers_first(world, mod):
    people = [world.friend(f"P{n}") for n in range(12)]
    played = {await answer(person) for person in people}
    empty = await mod.click(await mod.slash("rackare daily"), "Strike")
    assert "You can strike today's answers from" in empty
    assert "thing" not in empty
    await next_day(world)
    ballot = await people[0].slash("rackare daily")
    await people[0].click(ballot, "🚫C")

    visit = await mod.slash("rackare daily")
    assert "Manage Messages" in await refused(world, people[0].click_late(visit, "Strike"))
    first = await mod.click(visit, "Strike")
    assert f"1 {on_ballot(ballot)['C']} · 🚫 hidden by 1 voter" in first
    second = await mod.click(first, "Next")
    labels = [each["label"] for page in (first, second) for each in page.menus[0]["options"]]
    assert sorted(label.partition(" · ")[2] for label in labels) == sorted(played)
    assert (await mod.click(second, "Previous")).text == first.text


async def test_one_tap_takes_an_answer_off_one_voters_screens(world, friends):
    ada, bo, cy = friends
    await answer(ada, "a rude goat")
    await next_day(world)
    ballot = await bo.slash("rackare daily")
    letter = letter_with(ballot, "goat")
    await bo.click(ballot, f"🚫{letter}")
    await world.restart()
    for screen in (
        await bo.click_late(ballot, f"🚫{letter}"),
        await bo.click_late(ballot, letter),
        await bo.slash("rackare daily"),
    ):
        assert on_ballot(screen) == on_ballot(ballot) | {letter: "*Hidden*"}
        assert letter not in screen.enabled
    assert "goat" in await cy.slash("rackare daily")
    for other in "ABCD".replace(letter, "")[1:]:
        screen = await bo.click(screen, f"🚫{other}")
    await bo.click(screen, screen.enabled[0])
    await next_day(world)
    assert "Runner" not in posts(world)[-1]


async def test_hiding_a_whole_screen_goes_on_to_the_prompt(world, friends):
    await answer(friends[0])
    await next_day(world)
    screen = await friends[1].slash("rackare daily")
    for letter in "ABCD":
        screen = await friends[1].click(screen, f"🚫{letter}")
    assert "Write" in screen.enabled


# Rule 5: being forgotten frees a person from nothing.


async def test_forgetting_leaves_no_id_or_name_and_no_unseen_answer(world, friends):
    shy, (ada, bo, _cy) = world.friend("Zebulon"), friends
    card = await answer(shy)
    await next_day(world)
    await vote(shy)
    await answer(shy, "an unseen goat")
    await forget(shy)
    files = b"".join(file.read_bytes() for file in world.path.parent.glob("rackbot.db*"))
    for trace in (b"Zebulon", str(shy.id).encode(), shy.id.to_bytes(8), b"unseen goat"):
        assert trace not in files
    assert "must wait a day" in await refused(world, shy.slash("rackare daily"))
    for voter in (ada, bo):
        await vote(voter, card)
    await next_day(world)
    assert "🏅 Anon " in posts(world)[-1]
    assert "Nobody has played" in await ada.slash("scores daily")


async def test_a_forgotten_author_is_still_barred(world, friends, mod):
    ada, *_others = friends
    await answer(ada, "a rude goat")
    await next_day(world)
    await forget(ada)
    await strike(mod, "rude goat", "Strike and bar")
    await world.wait(2 * DAY)
    assert "Write" not in (await to_prompt(ada)).enabled


async def test_being_forgotten_gives_no_second_vote_on_a_long_day(world, friends, admin):
    ada, bo, _cy = friends
    await answer(ada)
    await next_day(world)
    await vote(bo)
    await forget(bo)
    await admin.slash("settings", timezone="Pacific/Honolulu")
    await world.wait(DAY + HOUR)
    assert (len((await vote(admin))[0]), len((await vote(bo))[0])) == (1, 0)


async def test_a_server_that_removes_the_bot_has_its_daily_prompt_deleted(world, friends, mod):
    await answer(friends[0])
    await mod.click(await mod.slash("rackare daily"), "Stop the posts")
    world.env.backend.emit("GUILD_DELETE", {"id": str(world.guild.id)})
    await world.env.settle()
    await world.wait(31 * DAY)
    assert b'INSERT INTO "prompt_' not in await world.dump()
