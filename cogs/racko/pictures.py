"""Rack-O's pictures, with their alt texts."""

from bot.games.racko import types
from bot.games.racko.scoring import RACKO_POINTS, ascending, longest_run
from bot.games.racko.types import HandResult, Options, highest_card
from bot.games.racko.views import PublicView, SeatView
from bot.i18n import _
from bot.messages.layout import Picture
from bot.text import isolated
from cogs.racko.drawing.rack import Rack
from cogs.racko.drawing.scored_racks import Racks, ScoredRack
from cogs.table.table_view import TableView


def _in_words(rack: types.Rack) -> str:
    text = _("{cards}. In order from slot 1: {count}.")
    return text.format(cards=", ".join(map(str, rack)), count=ascending(rack))


def rack(view: SeatView) -> Picture:
    """A player's rack. It shows the discard only on their turn, so others' moves cost no upload."""
    public, held = view.public, view.held
    on_offer = view.seat == public.turn and not (held and not held.drawn)
    discard = public.discards[-1] if on_offer else None
    alt = [_("Your rack") + f": {_in_words(view.rack)}"]
    alt += [_("Discard pile") + f": {discard}."] if discard else []
    alt += [_("In hand") + f": {held.card}."] if held else []
    card = held.card if held else None
    drawing = Rack(view.rack, public.highest, discard, card, _("Discard pile"), _("In hand"))
    return Picture(drawing, " ".join(alt))


def highlights(table: TableView[Options], view: PublicView) -> list[Picture]:
    """The finished rack of solitaire.

    It also keeps **Share** below where the cards were, and so from a second tap on the last one.
    """
    if not view.is_solitaire:
        return []
    [cards] = view.history[-1].racks
    drawing = Rack(cards, view.highest, None, None, "", "")
    return [Picture(drawing, _("Your rack") + f": {_in_words(cards)}")]


def _run_slots(rack: types.Rack) -> tuple[int, int]:
    size = longest_run(rack)
    start = next(at for at in range(len(rack)) if longest_run(rack[at : at + size]) == size)
    return start, start + size


def result(table: TableView[Options], hand: HandResult, order: list[int]) -> Picture:
    rows = tuple(
        ScoredRack(
            name=_("Computer") if seat in hand.stand_ins else table.players[seat].name,
            cards=hand.racks[seat],
            points=hand.points[seat],
            in_order=ascending(hand.racks[seat]),
            run=_run_slots(hand.racks[seat]) if hand.points[seat] > RACKO_POINTS else None,
            won=seat == hand.winner,
        )
        for seat in order
    )
    alt = " ".join(f"{isolated(row.name)} +{row.points}: {_in_words(row.cards)}" for row in rows)
    return Picture(Racks(rows, highest_card(len(rows))), alt)
