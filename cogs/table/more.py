"""The **More** menu: a private list of what one person can do at a table right now."""

from collections.abc import Iterator, Sequence

from bot.i18n import _
from bot.tables import seating
from bot.tables.table import AnyTable, Pace, Person
from bot.ui.layout import Block, Layout, Text, rows
from cogs.game_ui.button_ids import Action
from cogs.game_ui.table_view import TableView
from cogs.table.features import Offer
from cogs.table.proposals import end_button


def layout(table: AnyTable, person: Person, for_moderators: Sequence[Offer]) -> Layout:
    """Build the **More** menu: a line about each action, and then the buttons.

    **Leave** and **End game** come last.
    """
    view, is_seated = TableView.of(table), table.seat_of(person.id) is not None
    offers = list(_for_host(table)) if person.id == table.host or person.moderates else []
    if person.moderates:
        offers += for_moderators
    ways_out = []
    if is_seated and not table.is_solo:
        ways_out.append(view.button(_("Leave"), Action.LEAVE))
    if is_seated or person.moderates:
        ways_out.append(end_button(view))
    buttons = (*(offer.button for offer in offers), view.button(_("Rules"), Action.RULES))
    blocks: tuple[Block, ...] = (
        Text(_role(table, person)),
        *(Text(f"-# **{offer.button.label}**: {offer.effect}") for offer in offers),
        *rows(*buttons, width=2),
        *rows(*ways_out),
    )
    return Layout(blocks, plain=True)


def _role(table: AnyTable, person: Person) -> str:
    if table.seat_of(person.id) is None:
        return _("You are watching this game.")
    return _("You are the host of this game.") if person.id == table.host else _("You are playing.")


def _for_host(table: AnyTable) -> Iterator[Offer]:
    view, wait = TableView.of(table), table.status.wait
    if table.deadline is not None:
        yield Offer(view.button(_("Pause"), Action.PAUSE), _("stop the clock."))
    if wait and wait.can_skip and not table.pause_reason:
        skip = view.button(_("Don't wait"), Action.SKIP_WAIT, view.status.step)
        yield Offer(skip, _("go on without those who have not played."))
    if seating.can_fill(table) and not table.is_short_handed:  # The board has it otherwise.
        fill = view.button(_("Add computers"), Action.FILL)
        yield Offer(fill, _("let computers play too."))
    if not (table.is_solo or table.kind.pace_refusal()):
        if table.pace is Pace.LIVE:
            slower = view.button(_("Play slower"), Action.PACE, Pace.RELAXED)
            yield Offer(slower, _("give everyone two days for each move."))
        else:
            faster = view.button(_("Play faster"), Action.PACE, Pace.LIVE)
            yield Offer(faster, _("give everyone a minute or two for each move."))
