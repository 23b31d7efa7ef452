"""The reading, as the board and the private views share it: sentences, status and buttons."""

from collections.abc import Container

from discord import ButtonStyle

from bot.games.rackare.types import Options, Phase, Verb
from bot.games.rackare.views import PublicView
from bot.i18n import _
from bot.messages.layout import Row, rows
from cogs.decks.sentences import letter, poem, sentence
from cogs.table.table_view import TableView, countdown

AIR = "\n"
"""Put before a sentence, it leaves an empty line above it."""
LAUGHS_A_ROW = 4
"""A phone has no room for five."""


def lettered(table: TableView[Options], view: PublicView) -> list[str]:
    if view.haiku:
        return [
            f"`{letter(place)}` **{table.name(poet)}**\n{poem(lines)}"
            for place, (poet, lines) in enumerate(zip(view.poets, view.sentences, strict=True))
        ]
    return [
        f"{AIR if place else ''}`{letter(place)}` {sentence(view.prompt, answers)}"
        for place, answers in enumerate(view.sentences)
    ]


def status(table: TableView[Options], view: PublicView) -> str:
    """What is going on, and who is holding it up."""
    if table.pause_reason:
        return ""
    match view.phase:
        case Phase.READ:
            return _progress(table, view)
        case Phase.JUDGE if view.is_tiebreak:
            text = _("The vote settled nothing. The King picks among {letters}")
            return table.timed(text.format(letters=", ".join(map(letter, view.candidates))))
        case Phase.JUDGE:
            return table.timed(_("The King is picking the funniest"))
        case Phase.VOTE if not table.awaited:
            return _("All have voted. Counting in a moment.")
        case Phase.VOTE:
            return f"{_call_to_vote(view)}\n{table.waiting()}"
        case Phase.RESULT if table.closes_at:
            return _("-# Next round {when}").format(when=countdown(table.closes_at))
    return table.waiting()


def _progress(table: TableView[Options], view: PublicView) -> str:
    counts = {"read": len(view.sentences), "count": view.plays}
    if view.reads_itself:
        return _("Reading for the King: {read} of {count}").format(**counts)
    if table.closes_at:
        text = _("All {count} are in. The King reads, or I begin {when}")
        return text.format(count=view.plays, when=countdown(table.closes_at))
    return table.timed(_("The King is reading: {read} of {count}").format(**counts))


def _call_to_vote(view: PublicView) -> str:
    if view.haiku:
        return _("Read yours aloud, with feeling. Then tap the letter of the best, below.")
    if view.kingless:
        return _("No word from the King, so you vote: tap a letter below.")
    return _("Vote for the funniest: tap its letter below.")


def laugh_buttons(
    table: TableView[Options], view: PublicView, tapped: Container[int] = ()
) -> list[Row]:
    places = range(len(view.sentences) if view.takes_laughs else 0)
    return rows(
        *(table.cheer(f"😂 {letter(at)}", Verb.LAUGH, at, tapped=at in tapped) for at in places),
        width=LAUGHS_A_ROW,
    )


def read_buttons(table: TableView[Options], view: PublicView) -> Row:
    """They stay, switched off, below the King's letters. Or a tap too many would pick a winner."""
    read, enabled = len(view.sentences), view.phase is Phase.READ
    style = ButtonStyle.success if enabled else ButtonStyle.secondary
    one = table.move(_("Next"), Verb.READ, read + 1, style=style, enabled=enabled)
    return Row((one, table.move(_("Read all"), Verb.READ_ALL, enabled=enabled)))


def pick_buttons(table: TableView[Options], view: PublicView) -> list[Row]:
    places = view.candidates if view.phase is Phase.JUDGE else ()
    style = ButtonStyle.success
    return rows(*(table.move(letter(at), Verb.CHOOSE, at, style=style) for at in places))
