"""A player's private view of Rack-O: their rack, and the buttons of a turn."""

from discord import ButtonStyle

from bot.games.racko.scoring import ascending
from bot.games.racko.types import Options, Verb, highest_card
from bot.games.racko.views import SeatView
from bot.i18n import _
from bot.messages.layout import Block, Button, Text, rows
from cogs.racko import pictures
from cogs.racko.board import turn_line
from cogs.table.button_ids import Action
from cogs.table.table_view import TableView


def private(table: TableView[Options], view: SeatView) -> list[Block]:
    public, held = view.public, view.held
    mine = view.seat in table.awaited
    title = _("Your turn") if mine else _("Your rack")
    # The turns since this player's own last one.
    recent = public.log[-(len(public.totals) - 1) :]
    ordered = ascending(view.rack)
    cards = [
        table.move(str(card), Verb.SWAP, held.card if held else 0, card, enabled=held is not None)
        for card in view.rack
    ]
    order = _("-# Low to high, 1 to {highest} · {count} in order so far")
    tip = _("Swap one card a turn until all ten go from low to high.")
    hint = table.button(_("Hint"), Action.OWN, "hint")._replace(enabled=mine)
    return [
        Text(_("### {title} · Rack-O hand {number}").format(title=title, number=public.hand)),
        Text(f"-# {table.scores(public.totals)}"),
        *(Text(f"-# {turn_line(table, turn)}") for turn in recent),
        pictures.rack(view),
        Text(order.format(highest=highest_card(len(public.totals)), count=ordered)),
        *([table.tip(view.seat, tip, Verb.DRAW, Verb.TAKE)] if mine else []),
        Text(table.timed(_instruction(view)) if mine else table.waiting()),
        *rows(*cards),
        *rows(*_choices(table, view, mine=mine), *[hint] * table.options.hints),
    ]


def _instruction(view: SeatView) -> str:
    if view.held is None:
        return _("Draw a card, or take the discard")
    if view.held.drawn:
        return _("You drew **{card}**. Tap the card that it replaces").format(card=view.held.card)
    return _("You took **{card}**. Tap the card that it replaces").format(card=view.held.card)


def _choices(table: TableView[Options], view: SeatView, *, mine: bool) -> list[Button]:
    if view.held is None:
        take = _("Take {card}").format(card=view.public.discards[-1])
        return [
            table.move(_("Draw"), Verb.DRAW, style=ButtonStyle.primary, enabled=mine),
            table.move(take, Verb.TAKE, style=ButtonStyle.primary, enabled=mine),
        ]
    if view.held.drawn:
        discard = _("Discard {card}").format(card=view.held.card)
        return [table.move(discard, Verb.DISCARD, view.held.card)]
    return [table.move(_("Cancel"), Verb.CANCEL)]
