"""Layout parts for the *reading*, the phase in which the sentences are revealed one by one.

The board and the private views share them: the sentences, the status line and the laugh buttons.
"""

from collections.abc import Container

from bot.decks.markdown import card_text, letter, poem, sentence
from bot.decks.sentence import capitalise
from bot.games.rackare.types import Options, Phase, Verb
from bot.games.rackare.views import PublicView
from bot.i18n import _
from bot.text import countdown
from bot.ui.layout import Row, Text, rows
from cogs.game_ui.table_view import TableView

BLANK_LINE = "\n"
"""Put before each revealed answer but the first, when answers are shown as whole sentences."""
MOST_IN_FULL = 6
"""With more answers than this, the prompt is shown once instead of repeated in each sentence."""
LAUGHS_A_ROW = 3
"""The number of laugh buttons in a row. More would not fit on a narrow phone."""


def struck() -> str:
    """Return the placeholder for a sentence that a moderator has removed."""
    return _("*Removed by a moderator*")


def prompt_once(view: PublicView) -> Text:
    """Return the prompt as a heading if there are too many answers to repeat it in each.

    Otherwise the returned text is empty.
    """
    is_needed = view.prompt and view.sentences and view.plays > MOST_IN_FULL
    return Text(f"### {sentence(view.prompt)}" if is_needed else "")


def lettered(table: TableView[Options], view: PublicView) -> list[str]:
    """Return a line for each sentence revealed so far, starting with its letter."""
    lines, prompt = [], view.prompt if view.plays <= MOST_IN_FULL else None
    for place, answers in enumerate(view.sentences):
        spacing = BLANK_LINE if place and prompt else ""
        if not answers:
            text = struck()
        elif view.haiku:
            text = f"**{table.name(view.poets[place])}**\n{poem(answers)}"
        elif prompt:
            text = sentence(prompt, answers)
        else:  # A long list of cards is easier to read without bold.
            text = " **/** ".join(card_text(capitalise(card)) for card in answers)
        lines.append(f"{spacing}`{letter(place)}` {text}")
    return lines


def status(table: TableView[Options], view: PublicView) -> str:
    """Return the status line: what is happening in the round, and who is being waited for."""
    if table.pause_reason:
        return ""
    match view.phase:
        case Phase.READ:
            return _progress(table, view)
        case Phase.JUDGE if view.is_tiebreak:
            text = _("The vote was a tie. The King picks among {letters}")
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
        return _("Showing the answers for the King: {read} of {count}").format(**counts)
    if table.closes_at:
        text = _("All {count} answers are in. The King shows them, or I do {when}")
        return text.format(count=view.plays, when=countdown(table.closes_at))
    return table.timed(_("The King is showing the answers: {read} of {count}").format(**counts))


def _call_to_vote(view: PublicView) -> str:
    if view.haiku:
        return _("Vote for the best poem: tap its letter under this message.")
    if view.kingless:
        return _("The King did not pick, so you vote: tap a letter under this message.")
    return _("Vote for the funniest: tap its letter under this message.")


def about_laughs(view: PublicView) -> Text:
    """Return a tip that the 😂 buttons give no points, if they are shown and it is round 1.

    Otherwise the text is empty.
    """
    is_new = view.round == 1 and view.takes_laughs and view.sentences
    return Text(_("-# 😂 is just for fun, and gives no points.") if is_new else "", spare=True)


def laugh_buttons(
    table: TableView[Options], view: PublicView, clicked: Container[int] = ()
) -> list[Row]:
    buttons = (
        table.cheer(f"😂 {letter(at)}", Verb.LAUGH, at, clicked=at in clicked)._replace(
            enabled=bool(answers)
        )
        for at, answers in enumerate(view.sentences if view.takes_laughs else ())
    )
    return rows(*buttons, width=LAUGHS_A_ROW)
