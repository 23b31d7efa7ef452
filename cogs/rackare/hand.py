"""A player's private view of Rackare."""

from collections.abc import Callable, Container

from discord import ButtonStyle

from bot.decks.sentence import capitalise
from bot.games.rackare.types import Card, Options, Phase, SwapReason, Verb
from bot.games.rackare.views import SeatView
from bot.i18n import _, ngettext
from bot.messages.layout import Block, Button, Gap, Row, Text, rows
from bot.text import escape, length
from cogs.decks.sentences import letter, poem, sentence
from cogs.rackare import board, pro_rules
from cogs.table.table_view import TableView

LONG_CARD = 150


def private(table: TableView[Options], view: SeatView) -> list[Block]:
    public = view.public
    points = public.points[view.seat]
    heading = ngettext(
        "-# Round {number} · 👑 {king} · you have {points} point",
        "-# Round {number} · 👑 {king} · you have {points} points",
        points,
    )
    top = Text(heading.format(number=public.round, king=table.name(public.king), points=points))
    if view.swap_reason:
        return [top, *_marking(table, view)]

    if view.must_swap:
        body = _swapping(table, view)
    elif public.phase is Phase.PLAY and view.writes:
        body = _writing(table, view)
    elif public.phase in {Phase.READ, Phase.JUDGE} and view.seat == public.king:
        body = _judging(table, view)
    else:
        body = [*_draft(table, view), Text(_watching(view))]
        if public.phase in {Phase.SWAP, Phase.PLAY}:
            body += [Gap(), *_cards(view, ())]
    exchanges = table.move(_("Trade"), Verb.TRADE), table.move(_("Confess"), Verb.CONFESS)
    return [top, *body, Row(exchanges)]


def _draft(table: TableView[Options], view: SeatView) -> list[Block]:
    """The prompt, with this player's cards in its blanks."""
    prompt, answers = view.public.prompt, [card.text for card in view.picks]
    if not answers:
        text = board.task(view.public)
    else:
        text = poem(answers) if prompt is None else f"> {sentence(prompt, answers)}"
    return [Text(text), Text(pro_rules.symbol_line(table, view.public), spare=True)]


def _cards(view: SeatView, ticked: Container[int], *, drafted: bool = False) -> list[Text]:
    """The numbered hand. With `drafted`, a long ticked card is left to the sentence above."""
    lines = [Text(_("**Your cards**"))]
    for number, card in enumerate(view.hand, start=1):
        text, tick = escape(capitalise(card.text)), " ✓" if card.id in ticked else ""
        twice = drafted and tick and length(text) > LONG_CARD
        lines.append(Text(f"`{number}` {'↑' if twice else text}{tick}"))
    return lines


def _numbers(view: SeatView, button: Callable[[str, Card], Button], *more: Button) -> list[Row]:
    return rows(*(button(str(n), card) for n, card in enumerate(view.hand, start=1)), *more)


def _style(*, chosen: bool) -> ButtonStyle:
    return ButtonStyle.primary if chosen else ButtonStyle.secondary


def _writing(table: TableView[Options], view: SeatView) -> list[Block]:
    picks = [card.id for card in view.picks]
    missing = view.public.pick - len(picks)
    if view.laid:
        hint = _("Played. **Undo** takes it back until the reading starts.")
    elif missing:
        text = ngettext("Tap a card's number", "Tap {count} numbers, in order", missing)
        hint = table.timed(text.format(count=missing))
    else:
        hint = table.timed(_("Happy with that? Tap **Play**"))

    def button(label: str, card: Card) -> Button:
        chosen = card.id in picks
        free = not (view.laid or chosen)
        return table.move(label, Verb.PICK, card.id, style=_style(chosen=chosen), enabled=free)

    ready = not missing and not view.laid
    return [
        *_draft(table, view),
        Gap(),
        *_cards(view, picks, drafted=True),
        Text("") if picks else table.tip(view.seat, _tip(view), Verb.PICK),
        Text(f"-# {hint}"),
        *_numbers(
            view,
            button,
            table.move(_("Play"), Verb.PLAY, *picks, style=ButtonStyle.success, enabled=ready),
            table.move(_("Undo"), Verb.UNDO, enabled=bool(picks)),
        ),
    ]


def _tip(view: SeatView) -> str:
    if view.public.haiku:
        return _("Pick three lines. Everyone votes for the best poem.")
    return _("Play your funniest answer. Nobody sees whose it is.")


def _swapping(table: TableView[Options], view: SeatView) -> list[Block]:
    return [
        *_draft(table, view),
        Gap(),
        *_cards(view, ()),
        Text(table.timed(_("Tap the card to get rid of"))),
        *_numbers(view, lambda label, card: table.move(label, Verb.SWAP, card.id)),
    ]


def _marking(table: TableView[Options], view: SeatView) -> list[Block]:
    count = len(view.marked)
    if view.swap_reason is SwapReason.TRADE:
        hint = _("### Trade\nTap the cards to swap. It costs one point, however many they are.")
        confirm = ngettext("Trade {count} card", "Trade {count} cards", count)
    else:
        hint = _("### Confess\nTap the cards that you do not understand. Everyone will be told.")
        confirm = ngettext("Confess {count} card", "Confess {count} cards", count)

    def button(label: str, card: Card) -> Button:
        chosen = card.id in view.marked
        verb = Verb.UNMARK if chosen else Verb.MARK
        free = not (view.laid and card in view.picks)
        return table.move(label, verb, card.id, style=_style(chosen=chosen), enabled=free)

    label, style = confirm.format(count=count), ButtonStyle.success
    return [
        Text(hint),
        Gap(),
        *_cards(view, view.marked),
        *_numbers(view, button),
        *rows(
            table.move(label, Verb.EXCHANGE, *view.marked, style=style, enabled=count > 0),
            table.move(_("Cancel"), Verb.CANCEL),
        ),
    ]


def _judging(table: TableView[Options], view: SeatView) -> list[Block]:
    public = view.public
    if public.phase is Phase.READ:
        hint = _("You are King. **Next** reads one more: {read} of {count}")
        hint = hint.format(read=len(public.sentences), count=public.plays)
    else:
        hint = _("You are King. Tap the letter of the funniest")
    blocks = _draft(table, view)
    if public.sentences:
        # Too many sentences for one message are left to the board, which can take several.
        blocks[0] = Text("\n".join(board.lettered(table, public)), spare=True)
    tip = _("You can't see whose is whose. The one you pick gets a point.")
    return [
        *blocks,
        Gap(),
        table.tip(view.seat, tip, Verb.READ, Verb.READ_ALL, Verb.CHOOSE),
        Text(table.timed(hint)),
        *board.kings_buttons(table, public),
    ]


def _watching(view: SeatView) -> str:
    if view.public.phase is Phase.SWAP:
        return _("The others are still swapping.")
    if view.public.phase is Phase.PLAY:
        return _("You are King this round. Look stern while the others play.")
    if view.public.phase is not Phase.VOTE or not view.may_vote:
        return _("The sentences are on the board.")
    if view.own_letter is None:
        return _("Vote on the board: tap a letter under the sentences.")
    if view.vote == view.own_letter:
        text = _("⚠️ **{letter}** is your own, so that vote will not count. Pick another.")
    else:
        text = _("Yours is **{letter}**. Vote for another on the board.")
    return text.format(letter=letter(view.own_letter))
