"""Rackare's pictures, with their alt texts."""

from bot.decks.model import Symbol
from bot.decks.sentence import capitalise, fill
from bot.games.rackare.types import Options
from bot.games.rackare.views import RoundResult
from bot.i18n import N_, _
from bot.messages.layout import Picture
from cogs.rackare.drawing.cards import Poem, Sentence
from cogs.rackare.drawing.symbols import Banner
from cogs.table.table_view import TableView

_SYMBOLS = {Symbol.DOUBLE: N_("Double"), Symbol.SWAP: N_("Swap"), Symbol.PENALTY: N_("Penalty")}


def banner(symbol: Symbol) -> Picture:
    name = _(_SYMBOLS[symbol])
    return Picture(Banner(symbol, name), _("Pro symbol: {name}").format(name=name))


def winning(table: TableView[Options], result: RoundResult, seat: int) -> Picture:
    name, answers = table.players[seat].name, result.winners[seat]
    cards = tuple(map(capitalise, answers))
    if result.prompt is None:
        caption = _("{names} won the haiku").format(names=name)
        return Picture(Poem(cards, caption), f"{caption}: {' / '.join(cards)}")
    caption = _("{names} won round {number}").format(names=name, number=result.number)
    symbol = _(_SYMBOLS[result.symbol]) if result.symbol else ""
    text = "".join(piece.text for piece in fill(result.prompt, answers))
    drawing = Sentence(result.prompt.text, cards, caption, result.symbol, symbol)
    return Picture(drawing, f"{caption}: {text}")
