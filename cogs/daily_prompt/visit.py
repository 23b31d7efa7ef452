"""Handling one person's command or click on the daily prompt, and building the screen they see."""

from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass

import discord

from bot.daily_prompt import answering, erasing, queries, schedule, scores, voting
from bot.daily_prompt.model import Player, Round, Rounds, ServerRules
from bot.days import Calendar
from bot.errors import RefusalError
from bot.i18n import _
from bot.moderation.limits import DAILY_STARTS
from bot.moderation.writing import server_bar
from bot.store.database import Executor
from bot.tables.table import Person
from bot.ui import replies
from bot.ui.layout import Block, Button, Gap, Layout, Text, rows, trimmed
from cogs.access import require_access
from cogs.channel_context import ChannelContext, age_restriction_text, is_hidden_from_bot
from cogs.daily_prompt import rounds as channel_rounds
from cogs.daily_prompt import screens
from cogs.daily_prompt.buttons import button_id, heading
from cogs.people import is_card_moderator, require_player, require_server
from cogs.rackare.ui import RackareUI
from cogs.server_rules.channels import Channel, asker_may_post
from cogs.services import Services


class DayOverError(RefusalError):
    """A button or a form belongs to a round that no longer takes answers."""

    def __init__(self) -> None:
        super().__init__(_("It is too late to answer that prompt. There is a new one."))


@dataclass(frozen=True)
class Visit:
    """One person's command or click on a channel's daily prompt, with that channel's rounds."""

    services: Services
    interaction: discord.Interaction
    person: Person
    context: ChannelContext
    guild_id: int
    rounds: Rounds

    @staticmethod
    async def begin(services: Services, interaction: discord.Interaction) -> "Visit":
        """Start handling a daily prompt interaction, after advancing the channel's rounds to today.

        A round is dealt if today has none, or if today's is for adults and the channel is no longer
        age-restricted.
        """
        guild_id, person = require_server(interaction), require_player(interaction, services.holds)
        context = ChannelContext.of(interaction, services.servers)
        rounds = await channel_rounds.current(services, guild_id, context.channel_id)
        today = rounds.answering
        is_too_adult = today and today.adult and _is_for_all_ages(interaction, context)
        if today and is_too_adult:
            async with services.database.transaction() as store:
                await erasing.withdraw_prompt(store, today)
        if rounds.needs_deal or is_too_adult:
            if rounds.is_running or today:
                rounds = await channel_rounds.deal_today(services, context, rounds.today)
            else:
                rounds = await _start(services, interaction, context, rounds.today)
            services.timers.set(schedule.TIMER, services.tables.now())
        return Visit(services, interaction, person, context, guild_id, rounds)

    @property
    def allowed(self) -> ServerRules:
        return channel_rounds.server_rules(self.services, self.guild_id)

    @property
    def calendar(self) -> Calendar:
        return self.services.servers[self.guild_id].calendar

    def may_show(self, round_: Round) -> bool:
        return round_.may_be_shown(age_restricted=self.context.age_restricted)

    async def open_round(self, store: Executor, round_id: int | None = None) -> Round:
        """Reload today's round.

        Raise DayOverError if it is closed, or is not the given `round_id`.
        """
        today = self.rounds.answering
        round_ = today and await queries.find_round(store, today.id)
        if not (round_ and round_.text) or round_.closed_on or round_id not in {None, round_.id}:
            raise DayOverError
        if not self.may_show(round_):
            raise RefusalError(age_restriction_text())
        return round_

    async def voting_round(self, store: Executor) -> Round | None:
        """Reload the daily round that is being voted on.

        Return None if there is none, or if it is for adults and the channel is not age-restricted.
        """
        round_ = self.rounds.voting and await queries.find_round(store, self.rounds.voting.id)
        return round_ if round_ and not round_.counted_on and self.may_show(round_) else None

    async def seat(self, store: Executor, round_: Round) -> tuple[Player, list[str]]:
        return await answering.seat(store, round_, self.person, self.allowed.removed)

    async def bar(self, store: Executor) -> str | None:
        """Return the message that says why the person may not write cards, or None if they may.

        Either they are barred on the server, or a moderator removed an answer of theirs today.
        """
        if text := server_bar(self.services.holds, self.guild_id, self.person.hash):
            return text
        own = await queries.as_player(store, self.person.hash, self.rounds.kept)
        if any(player.struck_on == self.rounds.today for player in own.values()):
            return _("A moderator removed something you wrote, so you cannot write more today.")
        return None

    def transaction(self) -> AbstractAsyncContextManager[Executor]:
        """Open a quick, inline transaction for the few rows that one click reads and writes."""
        return self.services.database.inline_transaction()

    async def refresh(self, *, votes: bool = False, news: bool = False, note: str = "") -> None:
        """Answer a click by editing its message to show the person's current daily prompt screen.

        `votes` shows a ballot if one is left, `news` adds their results, and `note` is a top line.
        """
        async with self.transaction() as store:
            screen = await self.screen(store, votes=votes, news=news, note=note)
        await replies.edit_private(self.interaction, screen)

    async def screen(
        self, store: Executor, *, votes: bool = False, news: bool = False, note: str = ""
    ) -> Layout:
        """Build the person's private message: today's prompt, with their hand or their answer.

        With `votes`, it shows their next ballot instead, if one is left. Above that are the text
        `note` and, with `news`, the results of their earlier answers.
        """
        above = [Text(note), *(await self._news(store) if news else ())]
        body = await self._ballot(store) if votes else []
        body = body or await self._answer(store)
        below = await self._about_posts(store)
        gap = [Gap()] if note or len(above) > 1 else []
        blocks = Text(heading(self.rounds.today)), *above, *gap, *body, *below
        return trimmed(blocks, RackareUI.accent)

    async def _news(self, store: Executor) -> list[Block]:
        """Return the results of the person's earlier answers, and record those as shown today.

        Results that were first shown before today are omitted. If that leaves none, say instead
        what has become of their answer in the round that is being voted on, if they played it.
        """
        blocks: list[Block] = []
        today = self.rounds.today
        own = await queries.as_player(store, self.person.hash, self.rounds.kept)
        for round_ in filter(self.may_show, reversed(self.rounds.kept)):
            player = own.get(round_.id)
            if player and round_.counted_on and player.told_on in {None, today}:
                keys = [] if player.taken_out else [player.answer.key]
                entries = await queries.entries_by_key(store, round_.id, keys)
                blocks += screens.outcome(round_, player, next(iter(entries.values()), None))
                await queries.save_players(store, player._replace(told_on=today))
            elif player and round_ == self.rounds.voting and not blocks:
                blocks.append(screens.in_the_vote(player, self.calendar.start_of(today + 1)))
        return blocks

    async def _ballot(self, store: Executor) -> list[Block]:
        round_ = await self.voting_round(store)
        ballot = round_ and await voting.next_ballot(store, round_, self.person.hash, self.allowed)
        return screens.ballot(ballot) if ballot else []

    async def _answer(self, store: Executor) -> list[Block]:
        player, cards = await self.seat(store, round_ := await self.open_round(store))
        if not player.played:
            bar = await self.bar(store)
            return screens.hand(round_, player, cards, typing=self.allowed.typing, bar=bar)
        score = await scores.find(store, self.guild_id, self.person.id)
        return screens.receipt(round_, player, self.calendar, score.streak if score else 0)

    async def _about_posts(self, store: Executor) -> list[Block]:
        """Build the end of the screen: a note if the channel's public daily posts are turned off.

        A moderator also gets buttons to remove an answer, and to stop or start those posts.
        """
        blocks: list[Block] = []
        if is_stopped := await schedule.is_stopped(store, self.context.channel_id):
            text = _("-# A moderator has stopped the daily posts. `/scores best` has the winners.")
            blocks.append(Text(text))
        if is_card_moderator(self.interaction):
            if is_stopped:
                posts = Button(_("Start the posts"), button_id("posts", "on"))
            else:
                posts = Button(_("Stop the posts"), button_id("posts", "off"))
            strike = Button(_("Strike"), button_id("strike"))
            blocks += [Gap(), *rows(strike, posts)]
        return blocks


def _is_for_all_ages(interaction: discord.Interaction, context: ChannelContext) -> bool:
    """True if the channel is known not to be age-restricted. False if the bot cannot see it."""
    channel = interaction.channel
    is_known = isinstance(channel, Channel) and not is_hidden_from_bot(channel)
    return is_known and not context.age_restricted


async def _start(
    services: Services, interaction: discord.Interaction, context: ChannelContext, today: int
) -> Rounds:
    """Deal today's round in a channel where the daily prompt is not being played yet, or any more.

    The bot will then post there daily, so refuse unless both it and the person may post there.
    """
    await require_access(interaction, reactions=False)
    if not asker_may_post(interaction):
        raise RefusalError(_("You cannot write here, so you cannot start the daily game here."))
    async with services.limits.counting(DAILY_STARTS, context.guild_id, interaction.user.id):
        return await channel_rounds.deal_today(services, context, today)
