"""The layout of a Rack-O player's private view: their rack, and the buttons for their turn."""

from discord import ButtonStyle

from bot.daily.rules import Daily
from bot.games.racko.types import NO_CARD, Options, Verb
from bot.games.racko.views import PublicView, SeatView
from bot.i18n import _
from bot.ui.layout import Block, Button, Gap, Row, Text, rows
from cogs.game_ui.button_ids import Action
from cogs.game_ui.table_view import TableView
from cogs.racko import board, hints


def private(table: TableView[Options], view: SeatView) -> list[Block]:
    """Return a player's private view: their rack, and the buttons for their turn.

    It keeps its shape during a turn, so that buttons do not move.
    """
    mine = view.seat in table.awaited
    order = _("-# Low to high, 1 to {highest}, as one line.")
    tip = _(
        "Each turn, replace one card with a new one. Get all ten from low to high. A card is "
        "green if it is higher than the one before it, and lower than the next."
    )
    return [
        *_heading(table, view, mine=mine),
        *([table.tip(view.seat, tip, Verb.DRAW, Verb.TAKE)] if mine else []),
        Text(order.format(highest=view.public.highest)),
        *rows(*_cards(table, view)),
        Gap(),
        Text(table.timed(_instruction(view)) if mine else table.waiting()),
        _pile_buttons(table, view, mine=mine),
        _other_buttons(table, view, mine=mine),
        Text(hints.line(view.hint, view) if view.hint else ""),
    ]


def finished(table: TableView[Options], view: PublicView) -> list[Row]:
    """Return the finished rack of a solitaire game as disabled buttons. Empty for other games.

    They stay where the player has just clicked, so that a double click cannot hit **Share**.
    """
    cards = view.history[-1].racks[0] if view.is_solitaire else ()
    green = ButtonStyle.success
    return rows(*(table.move(str(c), Verb.SWAP, c, style=green, enabled=False) for c in cards))


def _heading(table: TableView[Options], view: SeatView, *, mine: bool) -> list[Text]:
    public = view.public
    if isinstance(daily := table.kind, Daily):
        title = _("### Daily Rack-O · turn {number}").format(number=public.memory.turns + 1)
        goal = _(
            "-# The computer took {par} turns. Can you do it in fewer? You can play once a day."
        )
        return [Text(title), Text(goal.format(par=daily.par))]
    hand = _("-# Rack-O hand {number}").format(number=public.hand)
    since_own_turn = public.log[-(public.seats - 1) :]
    return [
        Text(_("### Your turn") if mine else _("### Your rack")),
        Text(f"{hand} · {table.scores(public.totals)}"),
        *board.log(table, since_own_turn),
    ]


def _cards(table: TableView[Options], view: SeatView) -> list[Button]:
    """Return a button for each card in the player's rack, green if in order with its neighbours.

    The buttons stay enabled between turns, as Discord dims disabled ones.
    """
    held = view.held.card if view.held else NO_CARD
    padded = (0, *view.rack, view.public.highest + 1)
    buttons = []
    for before, card, after in zip(padded, view.rack, padded[2:], strict=False):
        style = ButtonStyle.success if before < card < after else ButtonStyle.secondary
        buttons.append(table.move(str(card), Verb.SWAP, held, card, style=style))
    return buttons


def _instruction(view: SeatView) -> str:
    if view.held is None:
        return _("Draw a card, or take the discarded **{card}**").format(
            card=view.public.discards[-1]
        )
    if view.held.drawn:
        return _("You drew **{card}**. Tap the card that it replaces").format(card=view.held.card)
    return _("You took **{card}**. Tap the card that it replaces").format(card=view.held.card)


def _pile_buttons(table: TableView[Options], view: SeatView, *, mine: bool) -> Row:
    may_choose = mine and view.held is None
    style = ButtonStyle.primary if may_choose else ButtonStyle.secondary
    take = _("Take {card}").format(card=view.public.discards[-1])
    return Row(
        (
            table.move(_("Draw"), Verb.DRAW, style=style, enabled=may_choose),
            table.move(take, Verb.TAKE, style=style, enabled=may_choose),
        )
    )


def _other_buttons(table: TableView[Options], view: SeatView, *, mine: bool) -> Row:
    """Return the row with **Hint**, if hints are on, and **Discard** or **Cancel**.

    **Cancel** is shown while the player holds the top discard. **Hint** is enabled only if `mine`,
    meaning that it is their turn.
    """
    if view.has_drawn:
        last = table.move(_("Discard {card}").format(card=view.card), Verb.DISCARD, view.card)
    elif view.held:
        last = table.move(_("Cancel"), Verb.CANCEL)
    else:
        last = table.move(_("Discard"), Verb.DISCARD, NO_CARD, enabled=False)
    hint = table.button(_("Hint"), Action.OWN, "hint")._replace(enabled=mine)
    return Row((hint, last) if table.options.hints else (last,))
