"""Building Rackare's `Picture` blocks: each is a drawing and its alt text."""

from collections.abc import Sequence

from bot.decks.markdown import plain
from bot.decks.model import Prompt, Symbol
from bot.decks.sentence import capitalise, fill
from bot.games.rackare.types import Options
from bot.games.rackare.views import Entry, PublicView, RoundResult
from bot.i18n import N_, _, ngettext
from bot.ui.layout import Picture
from cogs.game_ui.table_view import TableView
from cogs.rackare.drawing.best import Best, Quote
from cogs.rackare.drawing.cards import Poem, Sentence
from cogs.rackare.drawing.symbols import Banner

_SYMBOLS = {Symbol.DOUBLE: N_("Double"), Symbol.SWAP: N_("Swap"), Symbol.PENALTY: N_("Penalty")}


def banner(symbol: Symbol) -> Picture:
    name = _(_SYMBOLS[symbol])
    return Picture(Banner(symbol, name), _("Pro symbol: {name}").format(name=name))


def winning(table: TableView[Options], result: RoundResult, seat: int) -> Picture:
    name, answers = table.players[seat].name, result.winners[seat].answers
    if result.prompt is None:
        caption, lines = _("{names} won the haiku").format(names=name), _as_cards(answers)
        return Picture(Poem(lines, caption), f"{caption}: {' / '.join(lines)}")
    caption = _("{names} won round {number}").format(names=name, number=result.number)
    return sentence(result.prompt, answers, caption, result.symbol)


def _as_cards(answers: Sequence[str]) -> tuple[str, ...]:
    return tuple(capitalise(plain(answer)) for answer in answers)


def sentence(
    prompt: Prompt, answers: Sequence[str], caption: str, symbol: Symbol | None = None
) -> Picture:
    label = _(_SYMBOLS[symbol]) if symbol else ""
    text = plain("".join(piece.text for piece in fill(prompt, list(map(plain, answers)))))
    drawing = Sentence(plain(prompt.text), _as_cards(answers), caption, symbol, label)
    return Picture(drawing, f"{caption}: {text}")


def applause(entry: Entry) -> str:
    """Return text such as "2 votes, 1 laugh" for a sentence, or "" if it got neither.

    A laugh is a 😂 from a player or spectator who found the sentence funny.
    """
    parts = (
        (ngettext("{count} vote", "{count} votes", entry.votes), entry.votes),
        (ngettext("{count} laugh", "{count} laughs", entry.laughs), entry.laughs),
    )
    return ", ".join(text.format(count=count) for text, count in parts if count)


def _quote(entry: Entry, credit: str) -> Quote:
    assert entry.prompt is not None
    pieces = (each._replace(text=plain(each.text)) for each in fill(entry.prompt, entry.answers))
    return Quote(tuple(pieces), credit, applause(entry))


def best(table: TableView[Options], view: PublicView) -> Picture:
    """Return the picture of the game's best sentences, with the winners named in its footer."""
    quotes = [
        _quote(entry, table.players[entry.author].name)
        for entry in view.best
        if entry.author is not None
    ]
    favourite = _quote(view.favourite, _("Crowd favourite")) if view.favourite else None
    names = ", ".join(table.players[seat].name for seat in view.winners)
    won = ngettext("{names} wins", "{names} share the win", len(view.winners)).format(names=names)
    title = _("Best of the game")
    alt = " ".join(quote.text for quote in filter(None, (*quotes, favourite)))
    return Picture(Best(title, tuple(quotes), favourite, won), f"{title}: {alt}")
