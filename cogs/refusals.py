"""Laying out a refusal, with buttons for what the asker can do instead."""

from contextlib import suppress

import discord

from bot.errors import NoRoomError, RefusalError
from bot.games.types import IllegalMoveError
from bot.i18n import _
from bot.tables import seating
from bot.tables.rights import NoSeatError
from bot.tables.table import AnyTable, Person
from bot.ui.layout import Button, Layout, Text, rows
from cogs import thread_offer
from cogs.game_ui.button_ids import start_button
from cogs.game_ui.table_view import TableView
from cogs.services import Services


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
            here = _seat_buttons(services, sitting, asker) if sitting and sitting.guild_id else []
            return thread_offer.refusal(interaction, services.uis[error.game], error, here)
    buttons = error.buttons if isinstance(error, RefusalWithButtonsError) else ()
    return Layout((Text(str(error)), *rows(*buttons)), plain=True)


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
        return NoRoomError(text + why, full.game, full.full_table)
    except RefusalError as refusal:
        return refusal
    except IllegalMoveError:
        return RefusalError(text)
    if interaction.channel_id == table.channel_id:
        return RefusalWithButtonsError(text, join)
    where = _("You can come back in {channel}.").format(channel=f"<#{table.channel_id}>")
    return RefusalError(f"{text}\n{where}")
