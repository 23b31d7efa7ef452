"""What the scripted players of the crash run and the fault run do about what they see."""

import asyncio
import random
import time

import pytest
from discord import InteractionResponseType as Answer

from benchmarks import checks, outages
from benchmarks.players import party as parties
from benchmarks.players.daily import DailyPlayers
from benchmarks.players.rackare import RackareParty
from tests.support.fake_discord.gateway import Link
from tests.support.fake_discord.model import COMPONENTS_V2, Message, User
from tests.support.fake_discord.server import FakeDiscord

pytestmark = pytest.mark.slow

ADA, BO, CY = USERS = User("Ada"), User("Bo"), User("Cy")
MY_CARDS = "table:1:cards"
BALLOT = "## Rackare! · round 1\n`A` by Ada\n`B` by Bo\nVote for the funniest"


class Game:
    """A party whose messages the test writes, and whose taps get `answer` at once."""

    def __init__(self, monkeypatch):
        self.fake = fake = FakeDiscord()
        self.channel = fake.channels.add_thread(fake.channels.add_channel(1))
        self.party = RackareParty(fake, self.channel, USERS, {"mode": "democracy"})
        self.answer = Answer.message_update
        self._taps = []
        fake.gateway.link = Link(transport=None)
        click = fake.interactions.click

        def answered_click(user, message, custom_id):
            self._taps.append(custom_id)
            interaction = click(user, message, custom_id)
            interaction.answer.set_result(self.answer)
            return interaction

        monkeypatch.setattr(fake.interactions, "click", answered_click)
        monkeypatch.setattr(parties, "READING_SECONDS", 0)
        self.laid_out(self.channel, "## Rackare! · round 1")

    def _write(self, message, body):
        self.fake.messages.write(message, body)
        return message

    def laid_out(self, channel, text, label=None, viewer=None):
        buttons = [row(label, f"table:1:move:{label}")] if label else []
        body = {"flags": COMPONENTS_V2, "components": [{"type": 10, "content": text}, *buttons]}
        return self._write(Message(channel, viewer), body)

    def plain(self, channel, text):
        body = {"content": text, "components": [row("My cards", MY_CARDS)]}
        return self._write(Message(channel), body)

    def reminder(self, *users):
        return self.plain(self.channel, " ".join(f"<@{user.id}>" for user in users))

    async def taps(self, user):
        self._taps.clear()
        await self.party.look(user)
        return self._taps.copy()

    async def play_cards(self):
        for user in ADA, BO:
            self.laid_out(self.party.dms[user], f"> by {user.name}", "Play")
            await self.party.look(user)


def row(label, custom_id):
    button = {"type": 2, "label": label, "custom_id": custom_id, "disabled": False}
    return {"type": 1, "components": [button]}


@pytest.fixture
async def game(monkeypatch):
    return Game(monkeypatch)


async def test_all_who_are_reminded_and_have_no_view_tap_each_time(game):
    game.reminder(ADA, BO)
    assert [await game.taps(user) for user in (*USERS, ADA)] == [[MY_CARDS]] * 2 + [[], [MY_CARDS]]
    assert not game.party.lost


async def test_a_reminder_is_heeded_once_the_view_in_the_channel_is_of_no_use(game):
    game.laid_out(game.channel, "-# Round 1", "1", viewer=ADA)
    game.reminder(ADA)
    assert await game.taps(ADA) == ["table:1:move:1"]
    assert await game.taps(ADA) == [MY_CARDS]


async def test_a_reminder_is_heeded_if_the_views_move_is_refused(game):
    game.laid_out(game.channel, "-# Round 1", "1", viewer=ADA)
    game.reminder(ADA)
    game.answer = Answer.channel_message
    assert await game.taps(ADA) == ["table:1:move:1", MY_CARDS]


async def test_a_reminder_from_before_the_view_is_ignored_until_the_view_stands_still(game):
    reminder = game.reminder(ADA)
    view = game.laid_out(game.channel, "-# Round 1", "Trade", viewer=ADA)
    reminder.written -= 2 * parties.PATIENCE_SECONDS
    assert await game.taps(ADA) == []
    view.written -= parties.PATIENCE_SECONDS + 1
    assert await game.taps(ADA) == [MY_CARDS]


async def test_a_plain_dm_is_given_time_to_become_a_view(game):
    dm = game.plain(game.party.dms[ADA], "Round 1")
    assert await game.taps(ADA) == []
    dm.written -= parties.PATIENCE_SECONDS + 1
    assert await game.taps(ADA) == [MY_CARDS]


async def test_players_act_only_in_dms_while_the_server_is_unavailable(game):
    await game.play_cards()
    ballot = game.laid_out(game.channel, BALLOT)
    game.laid_out(game.channel, "-# Round 1", "1", viewer=ADA)
    game.laid_out(game.party.dms[BO], "-# Round 1", "2")
    game.reminder(CY)
    game.fake.guilds.make_unavailable(game.channel.guild)
    assert [await game.taps(user) for user in USERS] == [[], ["table:1:move:2"], []]
    assert not ballot.reactions


async def test_nobody_votes_in_an_archived_thread(game):
    await game.play_cards()
    ballot = game.laid_out(game.channel, BALLOT)
    game.fake.guilds.archive(game.channel)
    await game.party.look(CY)
    assert not ballot.reactions


async def test_a_vote_is_cast_again_on_a_reposted_ballot_only_if_that_stays_open(game, monkeypatch):
    await game.play_cards()
    first = game.laid_out(game.channel, BALLOT)
    await game.party.look(ADA)
    reposted = game.laid_out(game.channel, BALLOT)
    for user in ADA, BO:
        await game.party.look(user)
    assert (first.reactions, reposted.reactions) == ({"🇧": [ADA]}, {"🇦": [BO]})
    monkeypatch.setattr("benchmarks.players.rackare.PATIENCE_SECONDS", -1)
    await game.party.look(ADA)
    assert reposted.reactions["🇧"] == [ADA]


async def test_a_sentence_that_nobody_played_is_a_problem(game):
    game.laid_out(game.channel, BALLOT)
    await game.party.look(ADA)
    assert game.party.lost == ["round 1 has a sentence that nobody played"]


async def test_each_spell_takes_something_away_and_gives_it_back(game):
    def state():
        thread = game.channel
        may_send = thread.bot_permissions.send_messages_in_threads
        return thread.is_available, thread.bot_can_see, may_send, not thread.archived

    during = {}
    for outage in outages.Outages(game.fake.guilds).possible_in(game.channel):
        outage.begin()
        during[outage.name] = state()
        outage.end()
        assert all(state())
    assert during == {
        "server unavailable": (False, True, True, True),
        "no View Channel": (True, False, False, True),
        "no Send Messages": (True, True, False, True),
        "thread archived": (True, True, True, False),
    }


async def test_spells_go_on_until_the_game_has_ended(game, monkeypatch):
    monkeypatch.setattr(outages, "CALM_SECONDS", (0, 0))
    monkeypatch.setattr(outages, "SPELL_SECONDS", (0, 0))
    troubles = outages.Outages(game.fake.guilds)
    running = asyncio.create_task(troubles.run(game.party, random.Random(0)))
    async with asyncio.timeout(10):
        while len(troubles.counts) < 4:
            await asyncio.sleep(0)
        game.laid_out(game.channel, parties.STANDINGS)
        await running
    assert game.channel.is_available
    assert not game.channel.parent.denied.value


@pytest.mark.parametrize(("minutes", "problems"), [(13, 1), (15, 0)])
async def test_an_old_view_in_the_channel_is_wrong_unless_its_token_ran_out(
    game, minutes, problems
):
    game.party.users = [BO]
    old = game.laid_out(game.channel, "Round 1", viewer=BO)
    last = game.laid_out(game.channel, "🏆 Bo", viewer=BO)
    last.written = old.written + minutes * 60 + 1
    game.party.answered[BO] = [old.written - 1, last.written - 1]
    assert len(list(checks.views(game.party))) == problems


@pytest.mark.parametrize(
    ("posts", "due_in", "is_wrong"),
    [(1, 80_000, False), (2, 80_000, True), (0, 60, False), (0, 80_000, True), (0, -60, True)],
)
async def test_a_day_has_one_post_or_is_due_for_another_try(posts, due_in, is_wrong):
    daily = DailyPlayers(fake := FakeDiscord(), due_at=0)
    for _post in range(posts):
        fake.messages.write(Message(daily.channel), {"content": "A post"})
    assert bool(list(checks.day_post(daily, time.time() + due_in))) == is_wrong


async def test_a_laugh_that_was_taken_must_be_in_the_result(game):
    game.party.laughed = {1, 2}
    game.laid_out(game.channel, "**Ada** won round 1 · 😂 1")
    game.laid_out(game.channel, "**Ada** won round 2")
    assert list(checks.laughs(game.party)) == ["the laugh in round 2 is not in its result"]
