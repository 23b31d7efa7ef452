"""Building the reply to a refused request, with buttons for what the user can do instead."""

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
"""The modes in an **In a thread** button's id: copy a full table's setup, or play a rematch."""


class RefusalWithButtonsError(RefusalError):
    """A refusal that carries the buttons to show below its text."""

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
            existing = services.tables.in_channel(interaction.channel_id or 0)
            if existing and existing.is_solo and existing.seat_of(asker.id) is not None:
                return _own_solo_game(existing)
            here = (
                _seat_buttons(services, existing, asker) if existing and existing.guild_id else []
            )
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
    """Return a **Join** button, or raise the refusal that joining would get. Nothing is changed."""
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
    """Turn a `NoSeatError` into a refusal that says whether and how the user can join or rejoin."""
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
    """A sentence that points to an active lobby with a free seat in one of this channel's threads.

    Empty if there is none. People who find a table full are sent there, so that they do not each
    open their own.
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
    """Build the reply for a full table or a busy channel, offering a new game **In a thread**.

    `here` are other buttons to show. `elsewhere` is a sentence that points to a free seat in
    another lobby, or is empty. Someone who only wanted a seat gets that sentence and no buttons.

    Nothing is stored for the thread button. Its id names the table to copy, and the options given
    to `start` are read back from the message.
    """
    can_watch = isinstance(error, TableFullError) and ui.to_spectators
    text = f"{error} {_(ui.to_spectators)}" if can_watch else str(error)
    why = Text(f"{text}\n{elsewhere}".strip())
    if interaction.guild_id is None or (elsewhere and error.full_table):
        return Layout((why,), plain=True)
    try:
        thread_parent(interaction, ui, f"/{error.game} start")
    except RefusalError as no_thread:
        is_worth_staying = can_watch and ui.game.joins_late  # A seat may come free.
        return Layout(
            (why, Text("" if is_worth_staying else str(no_thread)), *rows(*here)), plain=True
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
    """Return the options that the user gave to `start`, as displayed text by option name.

    They are read from the "> name: value" lines of the refusal whose **In a thread** was clicked.
    """
    parts = (line.partition(": ") for line in inputs.quoted_lines(interaction))
    return {name: value for name, _colon, value in parts}
