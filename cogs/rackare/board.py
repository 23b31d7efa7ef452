"""Rackare's public layouts: the board, and the result of a round."""

from collections.abc import Iterable

from discord import ButtonStyle

from bot.decks.model import Symbol
from bot.games.rackare.types import Haiku, Mode, Options, Phase, Verb
from bot.games.rackare.views import Confession, PublicView, RoundResult, SeatView
from bot.i18n import _, ngettext
from bot.messages.layout import LETTERS, Block, Gap, Row, Text, rows
from bot.text import escape
from cogs.decks.sentences import letter, poem, sentence
from cogs.rackare import pictures, pro_rules
from cogs.table.game_ui import Board
from cogs.table.table_view import TableView


def board(table: TableView[Options], view: PublicView) -> Board:
    # Nothing above the sentences changes during a vote, so none can shift off its reaction.
    title = _("## Rackare! · haiku") if view.haiku else _("## Rackare! · round {number}")
    blocks: list[Block] = [Text(title.format(number=view.round))]
    if view.symbol and not view.sentences and pro_rules.symbol_line(table, view):
        blocks.append(pictures.banner(view.symbol))
    if view.sentences:
        voting = view.phase is Phase.VOTE
        blocks += [
            Text(line, reaction=LETTERS[place] if voting else None)
            for place, line in enumerate(lettered(table, view))
        ]
    else:
        blocks.append(Text(task(view)))
    blocks += [
        Text(pro_rules.symbol_line(table, view)),
        Gap(),
        Text(_stakes(table, view)),
        Text(status(table, view)),
        Text(_kept_votes(view)),
        Text(f"-# {table.scores(view.points)} · {goal(view.variant.points_target)}"),
        Text(pro_rules.why_not(table, view)),
        *_confessions(table, view.confessions),
        *kings_buttons(table, view),
    ]
    anchored = view.phase in {Phase.READ, Phase.JUDGE}
    return Board(blocks, anchored=anchored, ballot=view.takes_votes)


def task(view: PublicView) -> str:
    if view.prompt is None:
        return _("### Three cards make a poem. Syllables do not matter.")
    return f"### {sentence(view.prompt)}"


def goal(points: int) -> str:
    text = ngettext("first to {points} point", "first to {points} points", points)
    return text.format(points=points)


def _stakes(table: TableView[Options], view: PublicView) -> str:
    if view.haiku is Haiku.CALLED:
        return _("🪶 The best poem wins the game")
    if view.haiku is Haiku.FINALE:
        return _("🪶 {names} won the game. This is for honour").format(
            names=table.names(view.winners)
        )
    crown = _("👑 {name} is King").format(name=table.name(view.king))
    return _("{king} · haiku next").format(king=crown) if view.haiku_called else crown


def lettered(table: TableView[Options], view: PublicView) -> list[str]:
    if view.haiku:
        return [
            f"`{letter(place)}` **{table.name(poet)}**\n{poem(lines)}"
            for place, (poet, lines) in enumerate(zip(view.poets, view.sentences, strict=True))
        ]
    return [
        f"`{letter(place)}` {sentence(view.prompt, answers)}"
        for place, answers in enumerate(view.sentences)
    ]


def status(table: TableView[Options], view: PublicView) -> str:
    """What is going on, and who is holding it up."""
    if table.pause_reason:
        return ""
    match view.phase:
        case Phase.READ:
            text = _("The King is reading: {read} of {count}")
            return table.timed(text.format(read=len(view.sentences), count=view.plays))
        case Phase.JUDGE if view.variant.mode is Mode.DEMOCRACY:
            text = _("The vote settled nothing. The King picks among {letters}")
            return table.timed(text.format(letters=", ".join(map(letter, view.candidates))))
        case Phase.JUDGE:
            return table.timed(_("The King is picking the funniest"))
        case Phase.VOTE if not table.awaited:
            return _("All have voted. Counting in a moment.")
        case Phase.VOTE:
            return f"{_call_to_vote(view)}\n{table.waiting()}"
    return table.waiting()


def _kept_votes(view: PublicView) -> str:
    kept = view.takes_votes and view.votes_kept
    return _("-# I had to post this again. The votes so far still count.") if kept else ""


def _call_to_vote(view: PublicView) -> str:
    if view.haiku:
        return _("Read yours aloud, with feeling. Then tap the letter of the best, below.")
    if view.kingless:
        return _("No word from the King, so you vote: tap a letter below.")
    return _("Vote for the funniest: tap its letter below.")


def kings_buttons(table: TableView[Options], view: PublicView) -> list[Row]:
    read, style = len(view.sentences), ButtonStyle.success
    if view.phase is Phase.READ:
        return rows(
            table.move(_("Next"), Verb.READ, read + 1, style=style),
            table.move(_("Read all"), Verb.READ_ALL),
        )
    if view.phase is Phase.JUDGE:
        picks = (table.move(letter(at), Verb.CHOOSE, at, style=style) for at in view.candidates)
        return rows(*picks)
    return []


def _confessions(table: TableView[Options], confessions: Iterable[Confession]) -> list[Text]:
    text = _("🙈 {name} does not understand {cards}. That is confession number {count}.")
    return [
        Text(
            text.format(
                name=table.name(confession.seat),
                cards=", ".join(f"“{escape(card)}”" for card in confession.cards),
                count=confession.count,
            )
        )
        for confession in confessions
    ]


def _verdict(table: TableView[Options], result: RoundResult) -> str:
    if result.prompt is None:
        text = _("{names} won the haiku")
    elif result.symbol is Symbol.DOUBLE:
        text = _("{names} won round {number}, and two points")
    else:
        text = _("{names} won round {number}")
    verdict = text.format(names=f"**{table.names(result.winners)}**", number=result.number)
    return _("{verdict} (by lot)").format(verdict=verdict) if result.by_lot else verdict


def _penalty(table: TableView[Options], result: RoundResult) -> str:
    if result.symbol is not Symbol.PENALTY:
        return ""
    return _("💀 So {name} is really the loser. The penalty: {penalty}").format(
        name=table.names(result.winners), penalty=pro_rules.penalty(table.options)
    )


def recap(table: TableView[Options], result: RoundResult) -> list[Block]:
    confessions = _confessions(table, result.confessions)
    if not result.winners:
        return [*confessions]
    blocks: list[Block] = []
    for seat, answers in result.winners.items():
        signed = f"**{table.name(seat)}**\n{poem(answers)}"
        text = signed if result.prompt is None else sentence(result.prompt, answers)
        blocks += [pictures.winning(table, result, seat), Text(text)]
    verdict = Text(f"-# 🏅 {_verdict(table, result)}")
    return [*blocks, verdict, Text(_penalty(table, result)), *confessions]


def last_result(table: TableView[Options], view: SeatView) -> str:
    if not view.public.history:
        return ""
    result = view.public.history[-1]
    if not result.winners:
        text = _("-# Too few played in round {number}, so the cards went back.")
        return text.format(number=result.number)
    winning = " · ".join(sentence(result.prompt, answers) for answers in result.winners.values())
    return f"-# {_verdict(table, result)}: {winning}\n{_penalty(table, result)}".rstrip()
