"""The picture of a hand's result, with its alt text."""

from bot.games.racko import types
from bot.games.racko.scoring import RACKO_POINTS, ascending, longest_run
from bot.games.racko.types import HandResult, Options, highest_card
from bot.i18n import _
from bot.text import isolated
from bot.ui.layout import Picture
from cogs.game_ui.table_view import TableView
from cogs.racko.drawing.scored_racks import Racks, ScoredRack


def _in_words(rack: types.Rack) -> str:
    text = _("{cards}. In order from the start: {count}.")
    return text.format(cards=", ".join(map(str, rack)), count=ascending(rack))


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
