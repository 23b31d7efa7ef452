"""A visit to the daily prompt: the ballots, the hand, and being told the result."""

from collections import Counter

import pytest

from bot.decks.model import Prompt
from bot.store import heard_cards
from tests.support.daily import next_day
from tests.support.daily_prompt import (
    answer,
    cards,
    on_ballot,
    posts,
    prompt_of,
    to_prompt,
    type_card,
    vote,
    win,
)
from tests.support.decks import MANAGER, PLAIN, bring, sheet
from tests.support.forms import box, open_form, send
from tests.support.people import DAY, counted_requests, refused
from tests.support.players import hand
from tests.support.rackare_variants import use_prompts


async def test_the_first_visit_is_private_and_says_when_the_votes_and_the_result_come(world):
    [ada] = world.friends(1)
    midnight = int(world.env.now().timestamp()) // DAY * DAY + DAY
    screen = await ada.slash("rackare daily")
    assert screen.ephemeral
    assert (screen.enabled, len(set(cards(screen)))) == ([*"1234567", "Write"], 7)
    assert world.screens() == []

    drafted = await ada.click(screen, "3")
    assert f"because of {cards(screen)[2]}." in drafted
    done = await ada.click(drafted, "Play")
    when = f"Voting opens <t:{midnight}:f>. The result comes <t:{midnight + DAY}:f>."
    assert (done.ephemeral, done.enabled) == (True, ["Undo"])
    assert when in done
    [post] = posts(world)
    assert (prompt_of(post), when in post) == (prompt_of(screen), True)
    assert "Ada" not in post
    assert "thing" not in post


async def test_it_shares_a_channel_with_a_table(world, friends):
    await answer(friends[0])
    await world.start("rackare", friends)
    assert len(hand(friends[1].view)) == 7
    await answer(friends[1])
    assert "round 1" in world.board


async def test_each_channel_has_a_prompt_and_each_person_a_hand_of_their_own(world, friends):
    screens = [await friend.slash("rackare daily") for friend in friends]
    assert len({prompt_of(screen) for screen in screens}) == 1
    assert len({card for screen in screens for card in cards(screen)}) == 21
    other = await friends[0].slash("rackare daily", world.guild.create_text_channel("other"))
    assert prompt_of(other) != prompt_of(screens[0])


async def test_one_answer_lasts_over_restarts_and_can_be_changed_until_the_day_ends(world):
    ada, bo = world.friends(2)
    first = await ada.slash("rackare daily")
    await ada.click(await ada.click(first, "1"), "Play")
    await world.restart()
    assert "Your answer is in" in await ada.click_late(first, "2")
    again = await ada.click(await ada.slash("rackare daily"), "Undo")
    assert cards(again) == cards(first)
    done = await ada.click(await ada.click(again, "2"), "Play")
    await next_day(world)
    late = await ada.click(done, "Undo")
    assert "too late to answer that prompt" in late
    [ballot], _hand = await vote(bo)
    shown = [card for card in cards(first) if card in str(ballot)]
    assert shown == [cards(first)[1]]


async def test_play_hands_in_only_the_sentence_that_it_stands_under(world):
    [ada] = world.friends(1)
    old = await ada.click(await ada.slash("rackare daily"), "1")
    await ada.click(await ada.slash("rackare daily"), "2")
    now = await ada.click(old, "Play")
    assert f"because of {cards(old)[1]}." in now
    assert "Play" in now.enabled


async def test_a_sentence_that_was_not_played_is_not_voted_on(world, friends):
    ada, bo, cy = friends
    await answer(ada)
    await type_card(bo, await bo.slash("rackare daily"), "a shy draft")
    await next_day(world)
    assert "shy draft" not in str(await vote(cy))
    assert b"shy draft" not in await world.dump()


async def test_a_prompt_with_two_blanks_takes_dealt_and_written_cards_in_order(world, monkeypatch):
    await use_prompts(world, monkeypatch, pick=2)
    ada, bo = world.friends(2)
    screen = await ada.slash("rackare daily")
    assert "Tap 2 numbers" in screen
    half = await type_card(ada, await type_card(ada, screen, "A goat."), "a goat")
    assert "Play" not in half.enabled
    await ada.click(await ada.click(half, "4"), "Play")
    await next_day(world)
    [ballot], _hand = await vote(bo)
    [line] = [line.lower() for line in ballot.values() if "goat" in line]
    assert line.index("a goat") < line.index(cards(screen)[3])


@pytest.mark.parametrize("text", ["", "x" * 300])
async def test_a_card_that_cannot_be_played_is_handed_back(world, text):
    [ada] = world.friends(1)
    refusal = await type_card(ada, await ada.slash("rackare daily"), text)
    assert ("The card is empty" if not text else "longer than 280") in refusal
    form = await open_form(ada, refusal, "Write")
    assert (box(form).get("value") or "") == text
    assert "because of a goat." in await send(ada, form, "a goat")


async def test_a_card_that_is_sent_after_midnight_is_handed_back_for_the_new_prompt(world):
    [ada] = world.friends(1)
    await next_day(world, margin=-60)
    form = await open_form(ada, await ada.slash("rackare daily"), "Write")
    await world.wait(120)
    refusal = await send(ada, form, "a late goat")
    assert "too late to answer" in refusal
    assert box(await open_form(ada, refusal, "Write"))["value"] == "a late goat"


@pytest.mark.parametrize(
    ("people", "sizes"),
    [(1, [3]), (2, [3]), (4, [3]), (5, [4]), (7, [4]), (8, [4, 3]), (15, [4, 4, 4])],
)
async def test_each_votes_on_up_to_three_screens_that_never_have_their_own(world, people, sizes):
    friends = world.friends(people)
    own = {friend: await answer(friend) for friend in friends}
    await next_day(world)
    for friend in friends:
        seen, after = await vote(friend)
        lines = [line for screen in seen for line in screen.values()]
        assert [len(screen) for screen in seen] == sizes
        assert len(set(lines)) == len(lines)
        assert not any(own[friend] in line for line in lines)
        assert "Write" in after.enabled
        assert (await vote(friend))[0] == []


async def test_the_least_seen_answers_come_first(world):
    for friend in (friends := world.friends(17))[:12]:
        await answer(friend)
    await next_day(world)
    first_screens = [on_ballot(await friend.slash("rackare daily")) for friend in friends[12:15]]
    assert set(Counter(x for screen in first_screens for x in screen.values()).values()) == {1}


async def test_a_ballot_stays_the_same_until_it_is_voted_on_and_counts_once(world, friends):
    ada, bo, cy = friends
    card = await answer(ada)
    await next_day(world)
    first = await bo.slash("rackare daily")
    await bo.click(first, "Skip")
    await world.restart()
    assert on_ballot(await bo.slash("rackare daily")) == on_ballot(first)
    [letter] = [x for x, line in on_ballot(first).items() if card in line]
    for label in (letter, letter, *"ABCD"):
        assert "Write" in (await bo.click_late(first, label)).buttons
    late = await cy.slash("rackare daily")
    await next_day(world)
    assert "That vote is over" in await cy.click(late, "A")
    assert "Yours won on 2026-01-01! It was picked 1 of 1 times" in await ada.slash("rackare daily")


async def test_people_who_give_the_same_answer_share_an_entry_and_its_win(world):
    ada, bo, cy, di = world.friends(4)
    await answer(ada, "a goat")
    await answer(bo, "a Goat!!")
    await next_day(world)
    assert "oat" not in str((await vote(bo))[0])
    for voter in (cy, di):
        [ballot], _hand = await vote(voter, "goat")
        assert str(ballot).count("oat") == 1
    await next_day(world)
    assert "Ada, Bo won the day together" in posts(world)[-1]
    assert "Bo · 1 win" in await cy.slash("scores daily")


async def test_the_next_visit_says_how_ones_answer_did_even_days_later(world, friends):
    ada, bo, cy = friends
    own = {friend: await answer(friend) for friend in friends}
    await next_day(world)
    assert "Your last answer is in today's vote" in await ada.slash("rackare daily")
    for voter, liked in ((ada, bo), (bo, ada), (cy, ada)):
        await vote(voter, own[liked])
    await next_day(world)
    won = await ada.slash("rackare daily")
    assert "Yours won on 2026-01-01! It was picked 2 of 2 times" in won
    assert own[ada] in won
    assert "Yours got no votes on 2026-01-01" in await cy.slash("rackare daily")
    await world.wait(5 * DAY)
    assert "Yours" not in await ada.slash("rackare daily")
    assert "number 2 of 4 on 2026-01-01, picked 1 of 2 times" in await bo.slash("rackare daily")


async def test_old_days_are_deleted_and_only_the_winner_and_the_scores_stay(world, friends):
    ada, bo, cy = friends
    await answer(cy, "a sore loser")
    await win(world, ada, [bo], "a fine winner")
    await world.wait(6 * DAY)
    assert b"sore loser" in await world.dump()
    await world.wait(DAY)
    dump = await world.dump()
    assert b"sore loser" not in dump
    assert b"fine winner" in dump
    assert dump.count(b'INSERT INTO "prompt_') == dump.count(b'INSERT INTO "prompt_scores"') == 3


async def test_a_visit_makes_no_counted_request(world, friends):
    ada, bo, _cy = friends
    await answer(ada)
    await next_day(world)
    with counted_requests(world) as counted:
        await bo.click(await bo.slash("rackare daily"), "🚫A")
        await vote(bo)
        await answer(bo, "a goat")
    assert counted == []


async def test_a_winner_joins_the_scores_and_a_written_one_the_suggestions(world, friends, admin):
    ada, bo, cy = friends
    await win(world, ada, [bo, cy], "a fine goat")
    assert "because of a fine goat.\n-# Ada · id #1 · 😂 2" in await bo.slash("scores best")
    assert "a fine goat" in await admin.slash("decks review")
    for _day in range(2):
        await answer(bo)
        await next_day(world)
    table = await bo.slash("scores daily")
    assert "🥇 Ada · 1 win · 🔥 0\n2. Bo (you) · 0 wins · 🔥 2\n2. Cy · 0 wins · 🔥 0" in table
    assert "Ada · 1 win" in await bo.click(table, "Share")
    await answer(bo)
    assert "3 days in a row" in await to_prompt(bo)
    await admin.click(await admin.slash("scores remove", player=cy.member), "Remove")
    assert "Cy" not in await bo.slash("scores daily")
    await admin.click(await admin.slash("scores remove", everything=True), "Reset scores")
    assert "Nobody has played here" in await bo.slash("scores daily")


async def test_a_computer_can_win(world):
    ada, bo = world.friends(2)
    await answer(ada, "a goat")
    await next_day(world)
    await vote(bo, "thing")
    await next_day(world)
    assert "Abacus 🤖 won the day" in posts(world)[-1]
    assert "Abacus 🤖" in await bo.slash("scores best")


async def test_it_deals_fresh_cards_and_tables_then_deal_others(world, friends):
    prompts, dealt = [], []
    for _day in range(5):
        screen = await to_prompt(friends[0])
        prompts.append(prompt_of(screen))
        dealt += cards(screen)
        await answer(friends[0])
        await next_day(world)
    assert (len(set(prompts)), len(set(dealt))) == (5, 35)
    await world.start("rackare", friends)
    assert not {card.lower() for friend in friends for card in hand(friend.view)} & set(dealt)
    assert not any(prompt in world.board for prompt in prompts)


async def test_the_server_remembers_how_each_dealt_card_did(world, friends):
    ada, *others = friends
    card = await win(world, ada, others)
    known = await heard_cards.load(world.env.bot.services.database, world.guild.id)
    played = {key: each.credit for key, each in known.items() if each.plays}
    assert played.pop(heard_cards.fingerprint(card)) == 0.75
    assert list(played.values()) == [-0.25] * 3


async def test_it_uses_the_servers_decks_and_adds_the_usual_ones_to_a_small_one(world, admin):
    await bring(admin, "moose")
    await bring(admin, "tiny", sheet("tiny", prompts=2, answers=5))
    await admin.slash("settings", decks="moose")
    assert all("moose" in card for card in cards(await admin.slash("rackare daily")))
    await admin.slash("settings", decks="tiny")
    screen = await admin.slash("rackare daily", world.guild.create_text_channel("other"))
    assert any("thing" in card for card in cards(screen))


async def test_cards_that_differ_only_in_their_signs_are_not_dealt_together(world, admin):
    grades = "".join(f"\n,grade {n}{sign}" for n in range(8) for sign in ("", "+", "-", "++"))
    await bring(admin, "school", sheet("school", prompts=12, answers=12) + grades.encode())
    await admin.slash("settings", decks="school")
    for number in range(12):
        assert len(cards(await world.friend(f"P{number}").slash("rackare daily"))) == 7


async def test_the_longest_cards_fit_every_screen(world, friends, mod, monkeypatch):
    prompts = tuple(Prompt(f"{n} {'* ' * 480}___ ___ ___", 3) for n in range(10))
    answers = tuple(f"{n} {'*' * 270}" for n in range(100))
    monkeypatch.setattr("bot.decks.shipped.load", lambda _name: type(PLAIN)(prompts, answers))
    await world.restart()
    for _day in range(3):
        for friend in friends:
            _seen, screen = await vote(friend)
            for label in ("1", "2", "3", "Play"):
                screen = await friend.click(screen, label)
            assert "Your answer is in" in screen
        await next_day(world)
    assert "won the day" in posts(world)[-1]
    assert (await mod.click(await mod.slash("rackare daily"), "Strike")).menus


async def test_it_is_not_played_in_a_dm(world):
    [ada] = world.friends(1)
    assert "only works on a server" in await ada.slash_in_dm("rackare daily")
    assert "rackare daily" not in await ada.slash_in_dm("help")


async def test_the_hello_the_help_and_a_relaxed_lobby_lead_to_it(world):
    [ada] = world.friends(1)
    await ada.member.send(world.channel, f"<@{world.env.backend.bot_user.id}>")
    hello, other = world.screens()[-1], world.guild.create_text_channel("other")
    lobby = await ada.slash("rackare start", pace="relaxed")
    for screen in (hello, await ada.slash("help"), lobby):
        assert "/rackare daily" in screen
        assert "Today's prompt" in await refused(world, ada.click(screen, "Daily Rackare!"))
    live = await ada.slash("rackare start", other)
    assert "daily" not in f"{live.text} {live.enabled}".lower()


async def test_it_is_played_in_swedish(world, admin):
    await admin.slash("settings", language="sv")
    screen = await admin.slash("rackare daily")
    for number in "123":
        if "Spela" not in screen.enabled:
            screen = await admin.click(screen, number)
    assert "Ditt svar är inlämnat" in await admin.click(screen, "Spela")
    await next_day(world)
    post = world.screens()[-1]
    assert "Dagens Rackare! · 2026-01-02" in post
    assert "tidigare svaren är roligast?" in await admin.click(post, "Svara")


async def test_the_first_of_two_written_blanks_can_be_edited(world, monkeypatch):
    await use_prompts(world, monkeypatch, pick=2)
    [ada] = world.friends(1)
    screen = await type_card(ada, await to_prompt(ada), "a qokka")
    screen = await type_card(ada, screen, "a wombat")
    form = await open_form(ada, screen, "Edit “a qokka”")
    assert box(form)["value"] == "a qokka"
    played = await ada.click(await send(ada, form, "a quokka"), "Play")
    assert [word in played for word in ("a quokka", "a wombat", "qokka")] == [True, True, False]


async def test_a_form_for_a_prompt_that_has_been_hidden_is_handed_back(world):
    ada, admin = world.friend("Ada"), world.friend("Admin", permissions=MANAGER)
    screen = await to_prompt(ada)
    form = await open_form(ada, screen, "Write")
    await admin.slash("decks hide", card=prompt_of(screen))
    refusal = await send(ada, form, "a quokka")
    assert "The prompt changed" in refusal
    assert "quokka" not in await to_prompt(ada)
    assert box(await open_form(ada, refusal, "Write"))["value"] == "a quokka"
