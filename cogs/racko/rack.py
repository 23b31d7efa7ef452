"""A player's private view of Rack-O: their rack, and the buttons of a turn."""

from discord import ButtonStyle

from bot.daily.rules import Daily
from bot.games.racko.scoring import ascending
from bot.games.racko.types import Options, Verb
from bot.games.racko.views import PublicView, SeatView
from bot.i18n import _
from bot.ui.layout import Block, Button, Text, rows
from cogs.game_ui.button_ids import Action
from cogs.game_ui.table_view import TableView
from cogs.racko import board, emoji, hints


def private(table: TableView[Options], view: SeatView) -> list[Block]:
    public, held = view.public, view.held
    mine = view.seat in table.awaited
    cards = [
        table.move(str(card), Verb.SWAP, held.card if held else 0, card, enabled=held is not None)
        for card in view.rack
    ]
    order = _("-# Low to high, 1 to {highest} · {count} in order from the left")
    tip = _("Swap one card a turn until all ten go from low to high.")
    hint = table.button(_("Hint"), Action.OWN, "hint")._replace(enabled=mine)
    return [
        *_heading(table, view, mine=mine),
        emoji.rack(table, view.rack, public.highest),
        Text(order.format(highest=public.highest, count=ascending(view.rack))),
        *rows(*cards),
        # The lines that a tap changes stand here, so that they push no card under the finger.
        *([table.tip(view.seat, tip, Verb.DRAW, Verb.TAKE)] if mine else []),
        Text(hints.line(view.hint) if view.hint else ""),
        Text(table.timed(_instruction(view)) if mine else table.waiting()),
        *rows(*_choices(table, view, mine=mine), *[hint] * table.options.hints),
    ]


def finished(table: TableView[Options], view: PublicView) -> list[Text]:
    """The finished rack of solitaire."""
    if not view.is_solitaire:
        return []
    [cards] = view.history[-1].racks
    return [emoji.rack(table, cards, view.highest)]


def _heading(table: TableView[Options], view: SeatView, *, mine: bool) -> list[Text]:
    public = view.public
    if isinstance(daily := table.kind, Daily):
        title = _("### Daily Rack-O · turn {number}").format(number=public.memory.turns + 1)
        goal = _("-# Par is {par} turns. Can you do it in fewer? You have one try.")
        return [Text(title), Text(goal.format(par=daily.par))]
    title = _("Your turn") if mine else _("Your rack")
    since_own_turn = public.log[-(public.seats - 1) :]
    return [
        Text(_("### {title} · Rack-O hand {number}").format(title=title, number=public.hand)),
        Text(f"-# {table.scores(public.totals)}"),
        *board.log(table, since_own_turn),
    ]


def _instruction(view: SeatView) -> str:
    if view.held is None:
        return _("Draw a card, or take the discarded **{card}**").format(
            card=view.public.discards[-1]
        )
    if view.held.drawn:
        return _("You drew **{card}**. Tap the card that it replaces").format(card=view.held.card)
    return _("You took **{card}**. Tap the card that it replaces").format(card=view.held.card)


def _choices(table: TableView[Options], view: SeatView, *, mine: bool) -> list[Button]:
    """**Draw** and **Take** keep their places once used, so that a second tap lands on nothing."""
    may_choose = mine and view.held is None
    style = ButtonStyle.primary if view.held is None else ButtonStyle.secondary
    take = _("Take {card}").format(card=view.public.discards[-1])
    buttons = [
        table.move(_("Draw"), Verb.DRAW, style=style, enabled=may_choose),
        table.move(take, Verb.TAKE, style=style, enabled=may_choose),
    ]
    if view.has_drawn:
        discard = _("Discard {card}").format(card=view.card)
        buttons.append(table.move(discard, Verb.DISCARD, view.card))
    elif view.held:
        buttons.append(table.move(_("Cancel"), Verb.CANCEL))
    return buttons
