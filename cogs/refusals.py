"""Laying out a refusal, with buttons for what the asker can do instead."""

from collections.abc import Sequence
from contextlib import suppress

import discord
from discord import ButtonStyle

from bot.errors import NoRoomError, RefusalError, TableFullError, TextRefusedError
from bot.games.types import IllegalMoveError
from bot.i18n import _
from bot.tables import deadlines, seating
from bot.tables.rights import NoSeatError
from bot.tables.table import AnyTable, Person
from bot.ui import inputs
from bot.ui.layout import Button, Layout, Row, Text, rows
from cogs.access import thread_parent
from cogs.game_ui.base import AnyGameUI
from cogs.game_ui.button_ids import Action, start_button
from cogs.game_ui.table_view import TableView
from cogs.people import person
from cogs.services import Services

THREAD = "thread:"
LIKE, REMATCH = "like", "rematch"
"""What follows the game in the id of **In a thread**, before the id of the table to copy."""


class RefusalWithButtonsError(RefusalError):
    """A refusal with buttons of its own."""

    def __init__(self, text: str, *buttons: Button) -> None:
        super().__init__(text)
        self.buttons = buttons


def layout(
    services: Services, interaction: discord.Interaction, asker: Person, error: RefusalError
) -> Layout:
    match error:
        case NoSeatError():
            return layout(services, interaction, asker, _without_seat(error, asker, interaction))
        case NoRoomError():
            sitting = services.tables.in_channel(interaction.channel_id or 0)
            if sitting and sitting.is_solo and sitting.seat_of(asker.id) is not None:
                return _own_solo_game(sitting)
            here = _seat_buttons(services, sitting, asker) if sitting and sitting.guild_id else []
            elsewhere = free_seats_text(services, interaction, error.game)
            return _offering_thread(interaction, services.uis[error.game], error, here, elsewhere)
        case TextRefusedError():
            return Layout((Text(str(error)), *map(inputs.quote, error.texts)))
    buttons = error.buttons if isinstance(error, RefusalWithButtonsError) else ()
    return Layout((Text(str(error)), *rows(*buttons)), plain=True)


def _own_solo_game(table: AnyTable) -> Layout:
    view = TableView.of(table)
    text = _("You already have a game here. Play on, or end it to start a new one.")
    buttons = view.my_cards(), view.button(_("End game"), Action.END)
    return Layout((Text(text), Row(buttons)), plain=True)


def _try_joining(table: AnyTable, asker: Person) -> Button:
    """**Join**, or else the refusal that it would meet. Nothing is changed."""
    with suppress(seating.TermsError):
        seating.join(table, asker)
    return start_button(_("Join"), table.game.name)


def _seat_buttons(services: Services, table: AnyTable, asker: Person) -> list[Button]:
    if table.seat_of(asker.id) is not None and table.state is not None:
        return [TableView.of(table).my_cards()]
    with suppress(RefusalError, IllegalMoveError):
        label = _("Join {title}").format(title=services.uis[table.game.name].title)
        return [_try_joining(table, asker)._replace(label=label)]
    return []


def _without_seat(
    error: NoSeatError, asker: Person, interaction: discord.Interaction
) -> RefusalError:
    """How things stand for someone who has no seat, or has left theirs."""
    table, text = error.table, str(error)
    if has_left := table.state is not None and asker.id in table.people:
        scores = TableView.of(table).scores(table.game.totals(table.state))
        text = _("You have left this game. The scores: {scores}").format(scores=scores)
    try:
        join = _try_joining(table, asker)
    except NoRoomError as full:
        why = "" if has_left and not table.game.joins_late else f"\n{full}"
        return type(full)(text + why, full.game, full.full_table)
    except RefusalError as refusal:
        return refusal
    except IllegalMoveError:
        return RefusalError(text)
    if interaction.channel_id == table.channel_id:
        return RefusalWithButtonsError(text, join)
    where = _("You can come back in {channel}.").format(channel=f"<#{table.channel_id}>")
    return RefusalError(f"{text}\n{where}")


def free_seats_text(services: Services, interaction: discord.Interaction, game: str) -> str:
    """Where a fresh lobby in a public thread of this channel has a seat, if one has.

    Those whom a table had no room for are sent there, so that they do not each open their own.
    """
    channel = interaction.channel
    parent = channel.parent if isinstance(channel, discord.Thread) else channel
    for thread in parent.threads if isinstance(parent, discord.TextChannel) else ():
        table = services.tables.in_channel(thread.id)
        is_lobby = table and table.game.name == game and table.state is None
        if not (table and is_lobby) or thread.is_private() or thread.locked:
            continue
        if not deadlines.is_replaceable(table, services.tables.now(), interaction.user.id):
            with suppress(RefusalError, IllegalMoveError):
                _try_joining(table, person(interaction, services.holds))
                return _("There is a seat for you in {thread}.").format(thread=thread.mention)
    return ""


def _offering_thread(
    interaction: discord.Interaction,
    ui: AnyGameUI,
    error: NoRoomError,
    here: Sequence[Button],
    elsewhere: str,
) -> Layout:
    """A refusal for lack of room, with the buttons to play `here` instead, and **In a thread**.

    Nothing is stored for that button. Its id names the table to copy, and the options that were
    given to `start` are read back from the message. It is not offered to someone who only wanted a
    seat, if there is one `elsewhere`.
    """
    can_watch = isinstance(error, TableFullError) and ui.to_spectators
    text = f"{error} {_(ui.to_spectators)}" if can_watch else str(error)
    why = Text(f"{text}\n{elsewhere}".strip())
    if interaction.guild_id is None or (elsewhere and error.full_table):
        return Layout((why,), plain=True)
    try:
        thread_parent(interaction, ui, f"/{error.game} start")
    except RefusalError as by_hand:
        is_worth_staying = can_watch and ui.game.joins_late  # A seat may come free.
        return Layout(
            (why, Text("" if is_worth_staying else str(by_hand)), *rows(*here)), plain=True
        )
    parts = [error.game]
    if error.rematch_of:
        parts += [REMATCH, error.rematch_of]
    elif error.full_table:
        parts += [LIKE, error.full_table]
    offer = Text(_("You can start your own game of {title} in a thread.").format(title=ui.title))
    options = (Text(f"> {name}: {value}") for name, value in error.options.items() if value)
    style = ButtonStyle.secondary if here else ButtonStyle.primary
    button = Button(_("In a thread"), THREAD + ":".join(parts), style)
    return Layout((why, offer, *options, *rows(*here, button)))


def quoted_options(interaction: discord.Interaction) -> dict[str, str]:
    """The options in the refusal that was clicked."""
    parts = (line.partition(": ") for line in inputs.quoted_lines(interaction))
    return {name: value for name, _colon, value in parts}
