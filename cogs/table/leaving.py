"""Leaving a game, with a confirmation first if that would decide the game or cannot be undone."""

from typing import Any

from discord import ButtonStyle

from bot.errors import RefusalError
from bot.i18n import _
from bot.scores.career import rated_places
from bot.tables import absence, outcomes, seating
from bot.tables.table import AnyTable, Person
from bot.ui import replies
from bot.ui.layout import Layout, Row, Text
from cogs.game_ui.button_ids import Action
from cogs.game_ui.table_view import TableView
from cogs.table.lobby import rejoin_hint
from cogs.table.request import Request

CONFIRMED = "forfeit"


class ForfeitError(RefusalError):
    """Raised when leaving would lose the game, so that the player is asked to confirm first."""


def _leave_without_forfeit(table: AnyTable, person: Person, *, asks_if_final: bool) -> AnyTable:
    left = absence.leave(table, person)
    is_last = table.present == [person.id]  # The last to leave forfeits nothing.
    if table.result or is_last:
        return left
    if not (outcome := outcomes.outcome(left)):
        if asks_if_final and not table.game.joins_late:
            raise ForfeitError(_("If you leave now, you lose, and you cannot come back."))
        return left
    winners = (seat for seat, standing in enumerate(outcome.standings) if standing.won)
    if rated_places(outcomes.result_of(left, outcome, table.changed_at)):
        text = _("If you leave now, {names} wins, and it counts as a loss in your rating.")
    else:
        text = _("If you leave now, {names} wins.")
    raise ForfeitError(text.format(names=TableView.of(table).names(winners)))


async def leave(request: Request[Any], *, asks_if_final: bool = False) -> None:
    """Remove the player from the game, or ask them to confirm if leaving would decide it.

    With `asks_if_final`, also ask if they could not rejoin, since a button can be clicked by
    mistake.
    """
    try:
        table = await request.change(_leave_without_forfeit, asks_if_final=asks_if_final)
    except ForfeitError as warning:
        view = TableView.of(request.table)
        stay = view.button(_("Stay"), Action.STAY)
        go = view.button(_("Leave"), Action.LEAVE, CONFIRMED, style=ButtonStyle.danger)
        question = Layout((Text(str(warning)), Row((stay, go))), plain=True)
        await replies.send_ephemeral(request.interaction, question)
    else:
        await replies.send_ephemeral(request.interaction, _receipt(table, request.person))


async def confirm(request: Request[Any]) -> None:
    table = await request.change(absence.leave)
    await replies.edit_private(request.interaction, _receipt(table, request.person))


async def stay(request: Request[Any]) -> None:
    await request.mark_present()
    await replies.edit_private(
        request.interaction, Layout((Text(_("OK, the game goes on.")),), plain=True)
    )


def _receipt(table: AnyTable, leaver: Person) -> Layout:
    text = _("You have left the game.")
    if table.state is not None and seating.may_return(table, leaver.id):
        text = f"{text} {rejoin_hint()}"
    return Layout((Text(text),), plain=True)
