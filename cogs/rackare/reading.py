"""The reading, as the board and the private views share it: sentences, status and buttons."""

from collections.abc import Container

from discord import ButtonStyle

from bot.decks.markdown import letter, poem, sentence
from bot.games.rackare.types import Options, Phase, Verb
from bot.games.rackare.views import PublicView
from bot.i18n import _
from bot.text import countdown
from bot.ui.layout import Row, Text, rows
from cogs.game_ui.table_view import TableView

BLANK_LINE = "\n"
"""Put before a sentence, it leaves an empty line above it."""
LAUGHS_A_ROW = 4
"""A phone has no room for five."""


def struck() -> str:
    return _("*Struck by a moderator*")


def lettered(table: TableView[Options], view: PublicView) -> list[str]:
    lines = []
    for place, answers in enumerate(view.sentences):
        air = BLANK_LINE if place and not view.haiku else ""
        if not answers:
            text = struck()
        elif view.haiku:
            text = f"**{table.name(view.poets[place])}**\n{poem(answers)}"
        else:
            text = sentence(view.prompt, answers)
        lines.append(f"{air}`{letter(place)}` {text}")
    return lines


def status(table: TableView[Options], view: PublicView) -> str:
    """What is going on, and who is holding it up."""
    if table.pause_reason:
        return ""
    match view.phase:
        case Phase.READ:
            return _progress(table, view)
        case Phase.JUDGE if view.is_tiebreak:
            text = _("The vote settled nothing. The King picks among {letters}")
            letters = (letter(at) for at in view.candidates if view.sentences[at])
            return table.timed(text.format(letters=", ".join(letters)))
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
        return _("Read your poem with feeling. Then vote for the best: react at the very bottom.")
    if view.kingless:
        return _("No word from the King, so you vote: react with a letter, at the very bottom.")
    return _("Vote for the funniest: react with its letter, at the very bottom.")


def about_laughs(view: PublicView) -> Text:
    """In the first round: that a laugh is no vote."""
    is_new = view.round == 1 and view.takes_laughs and view.sentences
    return Text(_("-# 😂 is just for fun, and gives no points.") if is_new else "", spare=True)


def laugh_buttons(
    table: TableView[Options], view: PublicView, tapped: Container[int] = ()
) -> list[Row]:
    buttons = (
        table.cheer(f"😂 {letter(at)}", Verb.LAUGH, at, tapped=at in tapped)._replace(
            enabled=bool(answers)
        )
        for at, answers in enumerate(view.sentences if view.takes_laughs else ())
    )
    return rows(*buttons, width=LAUGHS_A_ROW)


def read_buttons(table: TableView[Options], view: PublicView) -> Row:
    """**Next** and **Read all**. They stay, switched off, or a tap too many would pick a winner."""
    read, enabled = len(view.sentences), view.phase is Phase.READ
    style = ButtonStyle.success if enabled else ButtonStyle.secondary
    one = table.move(_("Next"), Verb.READ, read + 1, style=style, enabled=enabled)
    return Row((one, table.move(_("Read all"), Verb.READ_ALL, enabled=enabled)))


def pick_buttons(table: TableView[Options], view: PublicView) -> list[Row]:
    """The King's letters. A struck one stays, switched off, so that none moves under a finger."""
    style = ButtonStyle.success
    buttons = (
        table.move(letter(at), Verb.CHOOSE, at, style=style, enabled=bool(view.sentences[at]))
        for at in (view.candidates if view.phase is Phase.JUDGE else ())
    )
    return rows(*buttons)
