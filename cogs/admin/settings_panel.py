"""The panel of `/settings`: a menu for each setting."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from bot.days import Calendar
from bot.decks.model import Deck
from bot.decks.server_decks import OWN, ServerDecks
from bot.i18n import _, languages, own_name
from bot.moderation.writing import WritingSetting, has_automod, writing_setting
from bot.tables.table import Pace
from bot.text import escape, time_of_day
from bot.ui.layout import Block, Button, Layout, Menu, Text
from cogs.channel_context import ChannelContext
from cogs.decks.describing import menu_labels, playable
from cogs.game_ui.options import PACE
from cogs.moderation import bars
from cogs.services import Services

PREFIX = "settings:"
OPEN = "open"
AUTO, ON, OFF = "auto", "on", "off"


def open_button() -> Button:
    return Button(_("Settings"), PREFIX + OPEN)


def _menu(name: str, labels: Mapping[str, str], *chosen: str) -> Menu:
    return Menu(PREFIX + name, tuple(labels.items()), chosen)


async def panel(
    services: Services, context: ChannelContext, server_decks: ServerDecks, *, saved: bool
) -> Layout:
    settings = context.settings
    language = {AUTO: _("Language: as set in Discord")} | {
        code: _("Language: {name}").format(name=own_name(code)) for code in languages()
    }
    pace = {Pace.LIVE.value: _("Live: 1-2 minutes a move"), Pace.RELAXED.value: _(PACE.label)}
    pictures = {ON: _("Pictures: on"), OFF: _("Pictures: off, only text")}
    note = _("-# ✅ Saved.") if saved else _("-# Each change is saved at once.")
    return Layout(
        (
            Text(_("### This server's settings")),
            Text(note),
            _menu("language", language, settings.language or AUTO),
            _menu("pictures", pictures, ON if settings.pictures else OFF),
            *_writing(services, context),
            Text(_("**Time for each move**")),
            _menu("pace", pace, settings.pace),
            Text(_("**The usual decks of cards**")),
            *await _decks(context, server_decks, services.has_enough_cards),
            _time_zone(settings.calendar, services.tables.now()),
        )
    )


def _time_zone(calendar: Calendar, now: float) -> Text:
    text = _(
        "**Time zone** · {zone}\n"
        "-# A new day starts at {time} on your clock. `/settings timezone` changes that."
    )
    midnight = time_of_day(calendar.start_of(calendar.day_at(now) + 1))
    return Text(text.format(zone=escape(calendar.zone), time=midnight))


def _writing(services: Services, context: ChannelContext) -> list[Block]:
    """Build the menu that sets whether players may type their own cards.

    Below it are any notes about AutoMod, and about people who are barred from typing.
    """
    assert context.guild_id is not None
    guild = services.client.get_guild(context.guild_id)
    features = guild.features if guild else ()
    setting = writing_setting(context.settings, features)
    labels = {ON: _("Players may write cards"), OFF: _("Players may not write cards")}
    note = ""
    if setting is WritingSetting.OFF_FOR_AUTOMOD:
        note = _(
            "-# Written cards and penalties are off because this server has AutoMod rules, "
            "and AutoMod cannot check what I post. You can turn them on anyway."
        )
    elif setting is WritingSetting.ON and has_automod(features):
        note = _("-# ⚠️ AutoMod cannot check written cards or penalties.")
    menu = _menu("write_ins", labels, ON if setting is WritingSetting.ON else OFF)
    return [menu, Text(note), *bars.on_panel(services, context.guild_id)]


async def _decks(
    context: ChannelContext, server_decks: ServerDecks, has_enough_cards: Callable[[Deck], bool]
) -> list[Block]:
    """Build the menu for choosing the server's default decks, with any warnings.

    It warns if they have too few cards for a game, or omit the server's own deck of typed cards.
    """
    chosen = context.settings.decks
    usual = server_decks.defaults(chosen, context.language, adult=True)
    labels = {
        name: f"{label} 🔞" if server_decks.decks[name].adult else label
        for name, label in menu_labels(list(server_decks.decks), usual).items()
    }
    blocks: list[Block] = [replace(_menu("decks", labels, *usual), several=True)]
    if (
        chosen
        and (mixed := await playable(server_decks, usual, context, has_enough_cards)) != usual
    ):
        text = _("⚠️ Those decks have too few cards for a game. These have enough: `decks:{decks}`")
        blocks.append(Text(text.format(decks=",".join(mixed))))
    if OWN in labels and OWN not in usual:
        text = _("-# The cards typed on this server are left out. Pick **{name}** too for those.")
        blocks.append(Text(text.format(name=OWN)))
    return blocks
