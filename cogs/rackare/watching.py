"""The layout of a player's private view from the reading of the sentences to the round's result.

It repeats what the board shows, so that the player need not switch to the board.
"""

from collections.abc import Sequence
from itertools import accumulate

from discord import ButtonStyle

from bot.decks.markdown import letter
from bot.games.rackare.types import Mode, Options, Phase, Verb
from bot.games.rackare.views import PublicView, SeatView
from bot.i18n import _
from bot.text import countdown, escape, length
from bot.ui.layout import Block, Gap, Row, Text, rows
from cogs.game_ui.table_view import TableView
from cogs.rackare import board, pro_rules, reading, results

ROOM = 3000
"""The characters available for sentences in a private view, which must fit in one message."""
FEW_CANDIDATES = 9


def _how_many_fit(lines: Sequence[str], room: int = ROOM) -> int:
    return sum(size <= room for size in accumulate(length(line) + 1 for line in lines))


def _sentences(table: TableView[Options], view: SeatView) -> list[Block]:
    """Return the blocks for the sentences revealed so far.

    The oldest are dropped if space is short.
    """
    public = view.public
    lines = reading.lettered(table, public) or [board.task(public)]
    hand = sum(length(escape(card.text)) for card in view.hand) if view.swap_reason else 0
    prompt = reading.prompt_once(public)
    first = len(lines) - _how_many_fit(lines[::-1], ROOM - hand - length(prompt.markdown))
    earlier = _("-# Answers A to {letter} are on the board.").format(letter=letter(first - 1))
    return [
        prompt,
        Text(earlier if first and public.sentences else ""),
        Text("\n".join(lines[first:]), spare=True),
        Text(pro_rules.symbol_line(table, public), spare=True),
        Text(results.left_out(table, public.left_out), spare=True),
    ]


def _whole_result(table: TableView[Options], view: SeatView) -> str:
    lines = results.lines(table, view.public.history[-1])
    count = _how_many_fit(lines)
    if count < len(lines):
        lines = [*lines[:count], _("-# The rest are on the board.")]
    return "\n".join(lines)


def last_result(table: TableView[Options], view: SeatView) -> str:
    """Return the latest round's result, for the top of a private view. It may be "".

    The result is shortened, unless it is that of the round that ended the game.
    """
    public = view.public
    if not public.history or public.sentences:
        return ""
    if public.history[-1].number != public.round:
        return results.in_short(table, view)
    return "" if table.status.wait else f"{_whole_result(table, view)}\n{results.own(view)}".strip()


def _result(table: TableView[Options], view: SeatView) -> list[Block]:
    return [
        Text(_whole_result(table, view), spare=True),
        Gap(),
        Text(results.own(view)),
        Text(f"-# {table.scores(view.public.points)}", spare=True),
        Text(reading.status(table, view.public)),
    ]


def show(table: TableView[Options], view: SeatView) -> list[Block]:
    """Return a player's private view, from when the sentences are read out until the result.

    It is not used for a King who is reading or judging.
    """
    public = view.public
    if public.phase is Phase.RESULT:
        return _result(table, view)
    return [
        *_sentences(table, view),
        *reading.laugh_buttons(table, public, view.laughed),
        Gap(),
        Text(_vote(view) if public.phase is Phase.VOTE else reading.status(table, public)),
        reading.about_laughs(public),
    ]


def _vote(view: SeatView) -> str:
    if view.vote is not None and view.vote != view.own_letter:
        return _("✅ Your vote for **{letter}** is in.").format(letter=letter(view.vote))
    if view.own_letter is None:
        return _("Go to the board, and tap a letter under it to vote.")
    if view.vote == view.own_letter:
        text = _("⚠️ **{letter}** is your own, so that vote will not count. Pick another.")
    else:
        text = _("Yours is **{letter}**. Go to the board, and tap another letter under it to vote.")
    return text.format(letter=letter(view.own_letter))


def leaves_room(view: PublicView) -> bool:
    """True if the round has at most `FEW_CANDIDATES` sentences for the King to pick from.

    The judging buttons then fit in the view in which the King is exchanging cards from their hand.
    """
    return len(view.candidates) <= FEW_CANDIDATES


def judging(table: TableView[Options], view: SeatView) -> list[Block]:
    """Return the private view of the King (the round's judge) for reading and picking sentences.

    It omits the buttons for laughing at a sentence, so every lettered button picks a winner.
    """
    public = view.public
    if public.variant.mode is Mode.DEMOCRACY and public.phase is Phase.READ:
        tip = _("Nobody can see who played what. When all are shown, everyone votes.")
    else:
        tip = _("Nobody can see who played what. The answer that you pick wins a point.")
    return [
        *_sentences(table, view),
        Gap(),
        table.tip(view.seat, tip, Verb.READ, Verb.READ_ALL, Verb.CHOOSE),
        Text(_kings_task(table, view)),
        *_pick_buttons(table, public),
        _read_buttons(table, public),
    ]


def _read_buttons(table: TableView[Options], view: PublicView) -> Row:
    """Return the **Next** and **Read all** buttons, with which the King reveals the sentences.

    Once all are revealed, the buttons are disabled but kept. Otherwise an extra click could hit a
    button that picks the winner.
    """
    read, enabled = len(view.sentences), view.phase is Phase.READ
    style = ButtonStyle.success if enabled else ButtonStyle.secondary
    one = table.move(_("Next"), Verb.READ, read + 1, style=style, enabled=enabled)
    return Row((one, table.move(_("Read all"), Verb.READ_ALL, enabled=enabled)))


def _pick_buttons(table: TableView[Options], view: PublicView) -> list[Row]:
    """Return the buttons with which the King picks the winner, one per sentence.

    A removed sentence's button is disabled but kept, so that the others do not move.
    """
    style = ButtonStyle.success
    buttons = (
        table.move(letter(at), Verb.CHOOSE, at, style=style, enabled=bool(view.sentences[at]))
        for at in (view.candidates if view.phase is Phase.JUDGE else ())
    )
    return rows(*buttons)


def _kings_task(table: TableView[Options], view: SeatView) -> str:
    public = view.public
    counts = {"read": len(public.sentences), "count": public.plays}
    if public.phase is Phase.JUDGE:
        why = _("The vote was a tie.") + " " if public.is_tiebreak else ""
        return why + table.timed(_("You are King. Pick the funniest, with the letters below"))
    if public.reads_itself:
        return _(
            "Showing the answers for you: {read} of {count}. Tap **Next** to do it yourself."
        ).format(**counts)
    if table.closes_at:
        text = _("You are King. Tap **Next** to show the first answer, or I show it {when}")
        return text.format(when=countdown(table.closes_at))
    text = _("You are King. **Next** shows one more answer: {read} of {count}")
    return table.timed(text.format(**counts))
