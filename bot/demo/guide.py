"""The demo's own messages: a welcome at the top, and a note below when there is more to do."""

import asyncio
from collections.abc import Callable, Collection, Coroutine, Sequence
from functools import partial

import discord
from discord import ButtonStyle
from discord.ext import commands

from bot.demo import tables
from bot.demo.daily import SimulatedDays
from bot.demo.night import SimulatedNight
from bot.i18n import _, speaking
from bot.tables.table import NO_HOST, Person
from bot.ui import render
from bot.ui.layout import Button, Layout, Row, Text, rows
from cogs.channel_context import ChannelContext, language_of
from cogs.daily_prompt import buttons as daily_prompt
from cogs.error_handler import handles_errors
from cogs.services import Services

PREFIX = "demo:"
TOMORROW, NIGHT = "tomorrow", "night"
EMPTY_SECONDS = 0.8
"""How long an emptied channel is shown. The page follows new messages only from its bottom."""


class Guide(commands.Cog):
    def __init__(
        self,
        services: Services,
        channel: discord.TextChannel,
        people: Sequence[Person],
        wipe: Callable[[int], bool],
        days: SimulatedDays,
        night: SimulatedNight,
    ) -> None:
        """The first of `people` is the admin. `wipe` deletes any messages after the one given."""
        self.services = services
        services.router.add(PREFIX, self._click)
        self._channel = channel
        self._people = people
        self._wipe = wipe
        self._days = days
        self._night = night
        self._has_answered = False
        self._welcome: tuple[discord.Message, Layout] | None = None
        self._note: tuple[discord.Message, Layout] | None = None
        self._has_played = False
        self._awaited = 0

    @handles_errors
    async def _click(self, interaction: discord.Interaction, choice: str) -> None:
        await interaction.response.defer()
        if choice == NIGHT:
            await self._in_emptied_channel(self._night.start)
        elif choice != TOMORROW:
            await self._deal(interaction, int(choice))
        elif self._has_answered and self._welcome:  # Or else this is a second tap.
            self._has_answered = False
            await self._days.end_day(self._welcome[0])
            await self._in_emptied_channel(self._days.post)

    async def _deal(self, interaction: discord.Interaction, number: int) -> None:
        people = sorted(self._people, key=lambda person: person.id != interaction.user.id)
        offer = tables.offers(self.services, people)[number]
        context = ChannelContext.of_channel(self._channel, self.services.servers)
        await self._in_emptied_channel(partial(tables.deal, self.services, offer, people, context))

    async def _in_emptied_channel(self, begin: Callable[[], Coroutine[None, None, None]]) -> None:
        """End any game and empty the channel, so that what `begin` posts opens in view."""
        await tables.abandon(self.services, self._channel.id)
        self._note, self._has_played, self._has_answered, self._awaited = None, False, False, 0
        if self._wipe(self._welcome[0].id if self._welcome else 0):
            later = asyncio.get_running_loop().call_later
            later(EMPTY_SECONDS, lambda: self.services.tasks.spawn(begin(), "running the demo"))
        else:
            await begin()

    async def follow_daily(self, interaction: discord.Interaction) -> None:
        """After a visitor's tap at the daily prompt: post, and once they answer, offer tomorrow."""
        if (custom_id := interaction.custom_id or "").startswith(daily_prompt.PREFIX):
            await self._days.post()
            self._has_answered |= custom_id.startswith(daily_prompt.button_id("play"))

    async def show(self, unattended: Collection[int]) -> bool:
        """Bring both messages up to date, and say whether either has changed.

        `unattended` are the users for whom nobody is playing just now.
        """
        before = self._welcome, self._note
        with speaking(language_of(self._channel.guild, self.services.servers)):
            welcome, note = self._welcome_layout(), self._note_layout(unattended)
        if self._welcome is None:
            self._welcome = await self._channel.send(**render.sending(welcome)), welcome
        elif self._welcome[1] != welcome:
            self._welcome = await self._welcome[0].edit(**render.editing(welcome)), welcome
        if self._note and self._note[1] != note:
            await self._note[0].delete()
            self._note = None
        if note and not self._note:
            self._note = await self._channel.send(**render.sending(note)), note
        return before != (self._welcome, self._note)

    def _buttons(self, but: object = None) -> list[Row]:
        """A button for each offer, `but` those of one game."""
        offers = enumerate(tables.offers(self.services, self._people))
        style = ButtonStyle.secondary if but else ButtonStyle.primary
        others = ((n, offer) for n, offer in offers if offer.ui.game is not but)
        buttons = (Button(offer.label, f"{PREFIX}{n}", style) for n, offer in others)
        night = Button(_("Game night"), PREFIX + NIGHT, style)
        return rows(*buttons, daily_prompt.open_button()._replace(style=style), night, width=2)

    def _welcome_layout(self) -> Layout:
        admin, *members = (person.name for person in self._people)
        seats = _(
            "-# A simulation: nothing is kept. {admin} is the admin, and can try `/settings` and "
            "`/help`. {members} are plain members. I play their parts until you take over, "
            "with *Viewing as*."
        )
        return Layout(
            (
                Text(_("### Tap a game to play it")),
                *(Text(ui.blurb()) for ui in self.services.uis.values()),
                *self._buttons(),
                Text(seats.format(admin=admin, members=" & ".join(members))),
            )
        )

    def _note_layout(self, unattended: Collection[int]) -> Layout | None:
        table = self.services.tables.in_channel(self._channel.id)
        self._has_played = self._has_played or table is not None
        if self._has_answered:
            text = _("-# Simulated members play too. Skip a day to vote, and two for the result.")
            skip = Button(_("Skip to tomorrow"), PREFIX + TOMORROW, ButtonStyle.success)
            return Layout((Text(text), Row((skip,))))
        if table and table.host == NO_HOST:
            text = _("-# An event has just started. The admin tied it here with `/{game} night`.")
            return Layout((Text(text.format(game=table.game.name)),))
        # A solo game is long, so the other games are on offer below it.
        if table is None or table.is_solo:
            others = self._buttons(but=table and table.game)
            return Layout((Text(_("-# Try another game:")), *others)) if self._has_played else None
        # It stays when that seat is taken again, or the page would jump to its top.
        awaited = {table.players[seat].user_id: table.players[seat].name for seat in table.awaited}
        self._awaited = next((each for each in (self._awaited, *unattended) if each in awaited), 0)
        if not self._awaited:
            return None
        text = _("-# 👆 Waiting for **{name}**, whose seat is yours. *Viewing as* changes seats.")
        return Layout((Text(text.format(name=awaited[self._awaited])),))
