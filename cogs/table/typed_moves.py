"""Moves that carry text: opening their form, and making them or handing the text back."""

from collections.abc import Sequence
from typing import Any

from discord import ButtonStyle

from bot.errors import RefusalError, UnknownButtonError
from bot.games.types import Move, StaleMoveError
from bot.i18n import _
from bot.moderation.writing import require_allowed, require_writer
from bot.tables import play
from bot.tables.rights import require_dealt, require_seat
from bot.tables.table import AnyTable, Person
from bot.ui import replies
from bot.ui.layout import Button, Field
from cogs.error_handler import handing_back
from cogs.game_ui.button_ids import Action, button_id
from cogs.game_ui.table_view import TableView
from cogs.table.request import Request


def _view(request: Request[Any], verb: str) -> Any:
    """The view of a player who may type the text of this move."""
    if verb not in request.ui.text_moves:
        raise UnknownButtonError
    table = request.table
    seat = require_seat(table, request.person)
    request.require_cards_allowed()
    require_writer(table, request.person.id)
    if not request.services.servers[table.guild_id].write_ins:
        raise RefusalError(_(request.ui.typing_is_off))
    return table.game.private(require_dealt(table), seat)


def _move(table: AnyTable, person: Person, step: int, made: Move, now: float) -> AnyTable:
    """Make the move if these words are allowed. That is asked of the table as it is when locked."""
    moved = play.move(table, person, step, made, now)
    require_allowed(table, person.id, made.text)
    return moved


async def ask(request: Request[Any], verb: str, args: Sequence[int], typed: str = "") -> None:
    """Open the form, with the id of the move: its verb and arguments at the present step."""
    table = await request.mark_present()
    field: Field = request.ui.text_field(_view(request, verb), verb)
    move_id = button_id(table.id, Action.MOVE, table.status.step, verb, *args)
    fields = [field._replace(current=typed[: field.longest] or field.current)]
    await replies.open_form(request.interaction, request.ui.title, move_id, fields)
    request.services.messages.note_tap(table.id, request.person.id)


async def make(request: Request[Any], step: int, move: Move, typed: str) -> None:
    """Make the move, or refuse it with the text and a button that opens the form on it again."""
    verb, args, _no_text = move
    interaction = request.interaction
    retype = button_id(request.table_id, Action.RETYPE, verb, *args)
    table = request.services.tables.by_id.get(request.table_id)  # With none, no button is shown.
    label = _(request.services.uis[table.game.name].retype_label) if table else ""
    again = Button(label, retype, ButtonStyle.primary)
    async with handing_back(request.services, interaction, typed, again):
        ui = request.ui
        ui.text_field(view := _view(request, verb), verb)  # It refuses in the game's own words.
        guild = interaction.client.get_guild(request.table.guild_id or 0)  # It may come from a DM.
        text = await ui.clean_text(guild, TableView.of(request.table), view, typed)
        made = Move(verb, args, text)
        try:
            async with request.updating():
                await request.change(_move, step, made, request.services.tables.now())
        except StaleMoveError:
            raise RefusalError(_("The game moved on while you were typing.")) from None
