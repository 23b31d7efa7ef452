"""The demo's own messages: a welcome with buttons that start games, and a note on what to do."""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress

import discord
from discord import ButtonStyle
from discord.ext import commands

from bot.demo import tables
from bot.demo.daily import SimulatedDays
from bot.demo.night import SimulatedNight
from bot.i18n import _, speaking
from bot.tables.table import Person
from bot.ui import render
from bot.ui.layout import Button, Layout, Row, Text, rows
from cogs.channel_context import ChannelContext, language_of
from cogs.daily import layouts as daily_hand
from cogs.daily.playing import daily_ui
from cogs.daily_prompt import buttons as daily_prompt
from cogs.error_handler import handles_errors
from cogs.services import Services

PREFIX = "demo:"
TOMORROW, NIGHT = "tomorrow", "night"


class Guide(commands.Cog):
    def __init__(
        self,
        services: Services,
        channel: discord.TextChannel,
        people: Sequence[Person],
        wipe: Callable[[Collection[int]], None],
        days: SimulatedDays,
        night: SimulatedNight,
    ) -> None:
        """Register the demo's buttons. The first of `people` is the simulated server's admin.

        `wipe(ids)` deletes all messages except `ids`. `days` simulates the passing of days, and
        `night` simulates a scheduled game night.
        """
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

    @handles_errors
    async def _click(self, interaction: discord.Interaction, choice: str) -> None:
        await interaction.response.defer()
        if choice == NIGHT:
            await self._empty_channel()
            await self._night.start()
        elif choice != TOMORROW:
            await self._empty_channel()
            await self._deal(interaction, int(choice))
        elif self._has_answered and self._welcome:  # Otherwise this is a double click.
            welcome = self._welcome[0]
            await self._empty_channel()
            await self._days.end_day(welcome)
            await self._days.post()

    async def _deal(self, interaction: discord.Interaction, number: int) -> None:
        people = sorted(self._people, key=lambda person: person.id != interaction.user.id)
        offer = tables.offers(self.services, people)[number]
        context = ChannelContext.of_channel(self._channel, self.services.servers)
        await tables.deal(self.services, offer, people, context)

    async def _empty_channel(self) -> None:
        """End any game, and delete every message except the welcome."""
        self._has_answered = False
        await tables.abandon(self.services, self._channel.id)
        self._wipe([self._welcome[0].id] if self._welcome else [])

    @commands.Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        """Forget the demo's welcome or help note once deleted, so that `show` can repost it."""
        if self._welcome and self._welcome[0].id == event.message_id:
            self._welcome = None
        if self._note and self._note[0].id == event.message_id:
            self._note = None

    async def follow_daily(self, interaction: discord.Interaction) -> None:
        """If the interaction is a click on a daily prompt button, send the day's post if it is due.

        Also record whether the demo's user played an answer, so that the demo's help message can
        offer **Skip to tomorrow**.
        """
        if (custom_id := interaction.custom_id or "").startswith(daily_prompt.PREFIX):
            await self._days.post()
            self._has_answered |= custom_id.startswith(daily_prompt.button_id("play"))

    async def show(self, unattended: Collection[int]) -> None:
        """Post, edit or delete the demo's welcome message and its note on what to do next.

        `unattended` holds the ids of the users whose seats the visitor has taken over but is not
        viewing.
        """
        with speaking(language_of(self._channel.guild, self.services.servers)):
            welcome, note = self._welcome_layout(), self._note_layout(unattended)
        with suppress(discord.NotFound):  # It has just been deleted.
            if self._welcome is None:
                self._welcome = await self._channel.send(**render.send_arguments(welcome)), welcome
            elif self._welcome[1] != welcome:
                self._welcome = (
                    await self._welcome[0].edit(**render.edit_arguments(welcome)),
                    welcome,
                )
            if self._note and self._note[1] != note:
                await self._note[0].delete()
                self._note = None
        if note and not self._note:
            self._note = await self._channel.send(**render.send_arguments(note)), note

    def _buttons(self) -> list[Row]:
        offers = enumerate(tables.offers(self.services, self._people))
        daily_title = _("Daily {title}").format(title=daily_ui(self.services).title)
        buttons = (
            *(Button(offer.label, f"{PREFIX}{number}") for number, offer in offers),
            Button(_("Game night"), PREFIX + NIGHT),
            daily_hand.play_button()._replace(label=daily_title),
            daily_prompt.open_button(),
        )
        return rows(*(each._replace(style=ButtonStyle.primary) for each in buttons), width=2)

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
        if self._has_answered:
            text = _("-# Simulated members play too. Skip a day to vote, and two for the result.")
            skip = Button(_("Skip to tomorrow"), PREFIX + TOMORROW, ButtonStyle.success)
            return Layout((Text(text), Row((skip,))))
        if table is None:
            return None
        awaited = {table.players[seat].user_id: table.players[seat].name for seat in table.awaited}
        if not (names := [awaited[each] for each in awaited if each in unattended]):
            return None
        text = _("-# 👆 Waiting for **{name}**, whose seat is yours. *Viewing as* changes seats.")
        return Layout((Text(text.format(name=names[0])),))
