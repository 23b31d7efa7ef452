"""The layout of a Rackare player's private view, with their hand and their buttons."""

from collections.abc import Callable, Container

from discord import ButtonStyle

from bot.decks.markdown import card_text, poem, sentence
from bot.decks.sentence import capitalise
from bot.games.rackare.types import Card, Mode, Options, Phase, SwapReason, Verb
from bot.games.rackare.views import SeatView
from bot.i18n import _, ngettext
from bot.tables.table import Pace
from bot.text import length
from bot.ui.layout import Block, Button, Gap, Row, Text, rows
from cogs.game_ui.table_view import TableView
from cogs.rackare import board, pro_rules, watching, writing

LONG_CARD = 150
AWAITED_STEP = 3


def private(table: TableView[Options], view: SeatView) -> list[Block]:
    public = view.public
    top = _heading(table, view)
    judges = public.phase in {Phase.READ, Phase.JUDGE} and view.seat == public.king
    if view.swap_reason:
        return [top, *_turn_while_marking(table, view, judges=judges), *_marking(table, view)]

    if view.must_swap:
        body = _swapping(table, view)
    elif public.phase is Phase.PLAY and view.is_playing:
        body = _filling_blanks(table, view)
    elif public.phase in {Phase.SWAP, Phase.PLAY}:
        body = _waiting(table, view)
    else:
        shown = watching.judging(table, view) if judges else watching.show(table, view)
        return [top, *_receipt(view, listed=True), *shown]
    buttons = []
    if view.may_trade:
        buttons.append(table.move(_("Trade"), Verb.TRADE))
    if view.may_confess:
        buttons.append(table.move(_("Confess"), Verb.CONFESS))
    if view.seat == public.king and public.may_skip_prompt:
        buttons.append(table.move(_("Skip prompt"), Verb.SKIP_PROMPT))
    return [top, *body, _about_swaps(view), *rows(*buttons, width=2)]


def _about_swaps(view: SeatView) -> Text:
    """Return a tip on replacing cards: with **Trade** if allowed, or else **Confess** in round 1.

    The text is empty if neither applies.
    """
    if view.may_trade:
        return Text(_("-# Bad cards? **Trade** a point for new ones."), spare=True)
    if view.may_confess and view.public.round == 1:
        return Text(_("-# Don't understand a card? **Confess**, and get a new one."), spare=True)
    return Text("")


def _heading(table: TableView[Options], view: SeatView) -> Text:
    public, points = view.public, view.public.points[view.seat]
    if public.haiku:
        return Text(board.stakes(table, public))
    text = ngettext(
        "-# Round {number} · 👑 {king} · you have {points} point",
        "-# Round {number} · 👑 {king} · you have {points} points",
        points,
    ).format(number=public.round, king=table.name(public.king), points=points)
    return Text(_("{king} · 🏁 last round").format(king=text) if board.is_last(public) else text)


def _text(card: str) -> str:
    return card_text(capitalise(card))


def _receipt(view: SeatView, *, listed: bool = False) -> list[Text]:
    """Return a note saying that the player got new cards in this round, if they did.

    With `listed`, the note also lists the new cards, for layouts that do not show the hand.
    """
    receipt = view.receipt
    if receipt is None or receipt.round != view.public.round:
        return []
    count = len(receipt.cards)
    if receipt.reason is SwapReason.HIDDEN:
        text = _("A moderator took one of your cards out of the game, so you got a new one.")
    elif receipt.reason is SwapReason.TRADE:
        text = ngettext(
            "✅ You traded a point for {count} new card.",
            "✅ You traded a point for {count} new cards.",
            count,
        )
    else:
        text = ngettext(
            "✅ You confessed, and got {count} new card.",
            "✅ You confessed, and got {count} new cards.",
            count,
        )
    new = (f"🆕 {_text(card.text)}" for card in view.hand if listed and card.id in receipt.cards)
    return [Text(text.format(count=count)), Text("\n".join(new), spare=True)]


def _awaited(table: TableView[Options]) -> Text:
    """Return the line that says which players have not yet moved.

    Each change to this line edits the private view of every waiting player. To limit edits, it
    names only the last few players, and until then gives a count that changes every third move. At
    the relaxed pace nobody is watching, so the line is omitted.
    """
    if table.pace is not Pace.LIVE:
        return Text("")
    if count := len(table.awaited) // AWAITED_STEP * AWAITED_STEP:
        text = _("⏳ Waiting for at least {count} of the others").format(count=count)
        return Text(table.timed(text), spare=True)
    return Text(table.waiting(), spare=True)


def _waiting(table: TableView[Options], view: SeatView) -> list[Block]:
    if view.public.phase is Phase.SWAP:
        text = _("The others are still swapping.")
    elif view.public.variant.mode is Mode.KING:
        text = _("You are King this round. When the others have played, you pick the funniest.")
    else:
        text = _("You are King this round. When the others have played, you show their answers.")
    return [*_draft(table, view), Text(text), _awaited(table), Gap(), *_cards(view, ())]


def _draft(table: TableView[Options], view: SeatView) -> list[Block]:
    """Return the blocks that show the prompt, with the player's picked cards in its blanks."""
    prompt, answers = view.public.prompt, [card.text for card in view.picks]
    if not answers:
        text = board.task(view.public)
    else:
        text = poem(answers) if prompt is None else f"> {sentence(prompt, answers)}"
    return [Text(text), Text(pro_rules.symbol_line(table, view.public), spare=True)]


def _cards(view: SeatView, ticked: Container[int], *, drafted: bool = False) -> list[Text]:
    """Return the hand as numbered lines, with a tick beside the cards whose ids are in `ticked`.

    With `drafted`, a long ticked card is shown as an arrow, as the sentence above has its text.
    """
    lines = [*_receipt(view), Text(_("**Your cards**"))]
    new = view.receipt.cards if view.receipt else ()
    for number, card in enumerate(view.hand, start=1):
        is_ticked, is_new = card.id in ticked, card.id in new
        lines.append(card_line(number, card.text, ticked=is_ticked, new=is_new, drafted=drafted))
    return lines


def card_line(number: int, card: str, *, ticked: bool, drafted: bool, new: bool = False) -> Text:
    text = _text(card)
    is_shown_above = drafted and ticked and length(text) > LONG_CARD
    marks = (" 🆕" if new else "") + (" ✓" if ticked else "")
    return Text(f"`{number}` {'↑' if is_shown_above else text}{marks}")


def what_to_click(missing: int) -> str:
    """Return the instruction for a player who has `missing` blanks left to fill."""
    if missing:
        text = ngettext("Tap a card's number", "Tap {count} numbers, in order", missing)
        return text.format(count=missing)
    return _("Happy with that? Tap **Play**")


def _numbers(view: SeatView, button: Callable[[str, Card], Button]) -> list[Row]:
    return rows(*(button(str(n), card) for n, card in enumerate(view.hand, start=1)))


def number_style(*, chosen: bool) -> ButtonStyle:
    return ButtonStyle.primary if chosen else ButtonStyle.secondary


def _filling_blanks(table: TableView[Options], view: SeatView) -> list[Block]:
    """Return the blocks for a player who is filling the prompt's blanks, or has just played."""
    picks = [card.id for card in view.picks]
    missing = view.public.pick - len(picks)
    if view.laid:
        hint = _("✅ Played. **Undo** takes it back, until the answers are shown.")
    else:
        hint = table.timed(what_to_click(missing))

    def button(label: str, card: Card) -> Button:
        chosen = card.id in picks
        free = not (view.laid or chosen)
        return table.move(
            label, Verb.PICK, card.id, style=number_style(chosen=chosen), enabled=free
        )

    ready = not missing and not view.laid
    return [
        *_draft(table, view),
        Gap(),
        *_cards(view, picks, drafted=True),
        Text("") if picks else table.tip(view.seat, _tip(view), Verb.PICK, Verb.WRITE),
        Text(f"-# {hint}"),
        writing.note(table, view),
        *writing.handed_back(view),
        _awaited(table) if view.laid else Text(""),
        *_numbers(view, button),
        *rows(
            table.move(_("Play"), Verb.PLAY, *picks, style=ButtonStyle.success, enabled=ready),
            table.move(_("Undo"), Verb.UNDO, enabled=bool(picks)),
            *writing.button(table, view),
        ),
        *rows(*writing.edit_buttons(table, view), width=1),
    ]


def _tip(view: SeatView) -> str:
    if view.public.haiku:
        return _("Pick one card for each line. Everyone votes for the best poem.")
    return _("Play your funniest answer. Nobody sees that it is yours, unless it wins.")


def _swapping(table: TableView[Options], view: SeatView) -> list[Block]:
    return [
        *_draft(table, view),
        Gap(),
        *_cards(view, ()),
        Text(table.timed(_("Tap the card to get rid of"))),
        *_numbers(view, lambda label, card: table.move(label, Verb.SWAP, card.id)),
    ]


def _turn_while_marking(table: TableView[Options], view: SeatView, *, judges: bool) -> list[Block]:
    """Return what to show if the game awaits a player who is marking cards to trade or confess.

    A King gets the judging buttons if they fit. Any other awaited player gets a warning.
    """
    if judges and watching.leaves_room(view.public):
        return [*watching.judging(table, view), Gap()]
    text = _("⏳ The others are waiting for you. Finish this, or **Cancel**")
    return [Text(table.timed(text))] if view.seat in table.awaited else []


def _marking(table: TableView[Options], view: SeatView) -> list[Block]:
    """Return the blocks for a player who is choosing cards to trade or confess."""
    count = len(view.marked)
    if view.swap_reason is SwapReason.TRADE:
        hint = _("### Trade\nTap the cards to swap. It costs one point, for any number of cards.")
        confirm = ngettext("Trade {count} card", "Trade {count} cards", count)
    else:
        hint = _(
            "### Confess\nTap the cards that you do not understand, to get new ones for free. "
            "Everyone will be told."
        )
        confirm = ngettext("Confess {count} card", "Confess {count} cards", count)

    def button(label: str, card: Card) -> Button:
        chosen = card.id in view.marked
        verb = Verb.UNMARK if chosen else Verb.MARK
        free = not (view.laid and card in view.picks)
        return table.move(label, verb, card.id, style=number_style(chosen=chosen), enabled=free)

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
