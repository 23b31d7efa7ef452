"""Rackare's options and presets."""

from dataclasses import dataclass, replace

import discord
from discord.app_commands import Choice

from bot.decks.library import DeckLibrary
from bot.errors import RefusalError
from bot.games.rackare.types import (
    DEFAULT_TARGET,
    DEFAULT_WRITE_INS,
    SEATS,
    UNLIMITED_WRITE_INS,
    Mode,
    Options,
)
from bot.i18n import N_, _, ngettext
from bot.text import escape, is_blank, visible
from bot.ui.layout import Field, Select
from cogs.channel_context import is_age_restricted
from cogs.decks.autocomplete import suggest_decks
from cogs.decks.describing import menu_labels
from cogs.game_ui.base import Preset
from cogs.game_ui.options import Computers, Number, OneOf, Option, Switch, bounded
from cogs.game_ui.table_view import TableView

PENALTY_LENGTH = 200
_UNLIMITED = {"points_target": DEFAULT_TARGET, "rounds": None, "one_lap": False}
PRESETS = (
    Preset("lap", N_("Everyone is King once"), _UNLIMITED | {"one_lap": True}),
    Preset("quick", N_("First to 3 points"), _UNLIMITED | {"points_target": 3}),
    Preset("short", N_("First to 5 points"), _UNLIMITED | {"points_target": 5}),
    Preset("ten", N_("Ten rounds"), _UNLIMITED | {"rounds": 10}),
    Preset("full", N_("First to 10 points"), _UNLIMITED),
)


def declare(library: DeckLibrary) -> tuple[Option, ...]:
    async def suggest(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        adult = is_age_restricted(interaction.channel)
        return await suggest_decks(library, interaction, typed, adult=adult, several=True)

    return (
        OneOf(
            "mode",
            N_("Who picks the funniest: the King (default), or everyone by vote"),
            N_("Everyone votes, instead of one judge"),
            {Mode.KING: N_("king"), Mode.DEMOCRACY: N_("democracy")},
        ),
        Number(
            "points_target",
            N_("The points that win the game (default 10)"),
            N_("Points to win"),
            range(1, 51),
        ),
        FirstKing(
            "king",
            N_("Who is King first (default: the oldest Discord account)"),
            N_("The first King"),
        ),
        Switch(
            "pro",
            N_("Play with Double, Swap and Penalty, if everyone is a pro"),
            N_("Pro rules: some prompts get an extra rule"),
        ),
        Penalty(
            "penalty",
            N_("What the winner of a Penalty prompt has to do"),
            N_("Change the penalty"),
            is_term=True,
        ),
        Switch(
            "haiku",
            N_("End with a round of poems after the win"),
            N_("Haiku finale: poems after the win"),
        ),
        Decks(
            "decks",
            N_("The decks to mix, with commas between"),
            N_("Decks"),
            library,
            suggest=suggest,
        ),
        Computers(most=SEATS[-1] - 2),
        Number(
            "rounds",
            N_("End after this many rounds, unless somebody has the points before"),
            N_("Rounds"),
            range(1, 101),
            optional=True,
        ),
        WriteIns(
            "write_ins",
            N_("How many cards each player may write (default 3; 99 means no limit)"),
            N_("Written cards"),
        ),
    )


def write_ins_label(count: int) -> str:
    if count == UNLIMITED_WRITE_INS:
        return _("Unlimited written cards")
    text = ngettext("{count} written card each", "{count} written cards each", count)
    return text.format(count=count) if count else _("No written cards")


class WriteIns(Option):
    """The option that sets how many cards of their own each player may type in a whole game."""

    def parameter_type(self) -> object:
        return bounded(int, 0, UNLIMITED_WRITE_INS)

    def control(self, table: TableView[Options]) -> Select:
        chosen = table.options.write_ins
        counts = {0, UNLIMITED_WRITE_INS, chosen} - {DEFAULT_WRITE_INS} if table.write_ins else ()
        return self.checkboxes({str(n): write_ins_label(n) for n in sorted(counts)}, str(chosen))

    def unticked(self) -> str:
        return str(DEFAULT_WRITE_INS)

    def parse(self, text: str) -> int:
        return int(text)


class FirstKing(Option):
    """The option that sets who is King first: a user's id, or None for the oldest account."""

    def parameter_type(self) -> object:
        return discord.User

    async def from_command(self, value: discord.User, interaction: discord.Interaction) -> int:
        if value.bot:
            raise RefusalError(_("A bot cannot be King. Name a person, or leave `king` out."))
        return value.id

    def control(self, table: TableView[Options]) -> Select:
        kings = {"0": _("The oldest Discord account")}
        kings |= {str(each.user_id): each.name for each in table.players if each.user_id}
        if (chosen := str(table.options.king or 0)) not in kings:
            kings[chosen] = _("Someone who has not joined yet")
        return self.select(kings, chosen)

    def parse(self, text: str) -> int | None:
        return int(text.strip("<@>")) or None

    def markdown(self, value: int) -> str:
        return f"<@{value}>"


class Penalty(Option):
    """The option that sets the penalty, the task for the winner of a Penalty round.

    Setting it also turns on the pro rules, the optional rules that add such rounds.
    """

    def parameter_type(self) -> object:
        return bounded(str, 1, PENALTY_LENGTH)

    async def from_command(self, value: str, interaction: discord.Interaction) -> str:
        if interaction.namespace.pro is False:
            raise RefusalError(_("A penalty needs the pro rules. Turn `pro` on, or leave it out."))
        return self.parse(value)

    def control(self, table: TableView[Options]) -> Field:
        return Field(self.name, _(self.label), PENALTY_LENGTH, table.options.penalty)

    def parse(self, text: str) -> str:
        if len(text := visible(text).strip()) > PENALTY_LENGTH:
            message = _("A penalty can have {count} characters at most. Shorten it.")
            raise RefusalError(message.format(count=PENALTY_LENGTH))
        return "" if is_blank(text) else text

    def set(self, options: Options, value: str, user_id: int) -> Options:
        if value == options.penalty:
            return options
        proposer = user_id if value else None
        return replace(options, penalty=value, penalty_by=proposer, pro=options.pro or bool(value))


@dataclass(frozen=True)
class Decks(Option):
    """The option that chooses which of the server's decks the game uses."""

    library: DeckLibrary

    def parameter_type(self) -> object:
        return bounded(str, 1, 600)

    async def from_command(self, value: str, interaction: discord.Interaction) -> tuple[str, ...]:
        guild_id = interaction.guild_id
        return (await self.library.server_decks(guild_id)).parse(value) if guild_id else ()

    def control(self, table: TableView[Options]) -> Select:
        decks = menu_labels(table.options.on_offer, table.options.mixed)
        return self.select(decks, *table.options.mixed)._replace(several=True)

    def parse(self, text: str) -> tuple[str, ...]:
        return tuple(text.split(","))

    def markdown(self, value: tuple[str, ...]) -> str:
        return escape(",".join(value))
