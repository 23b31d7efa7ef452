"""The text for finished rounds: the result, how a player's answer did, and the best sentences."""

from collections.abc import Iterable

from bot.decks.markdown import card_text, poem, sentence
from bot.decks.model import Symbol
from bot.games.rackare.types import LeftOut, Options
from bot.games.rackare.views import Confession, Entry, PublicView, RoundResult, SeatView
from bot.i18n import _
from bot.ui.layout import Block, Gap, Text
from cogs.game_ui.table_view import TableView
from cogs.rackare import pictures, pro_rules, reading


def confessions(table: TableView[Options], made: Iterable[Confession]) -> list[Text]:
    text = _("🙈 {name} does not understand {cards}. Confessions so far: {count}.")
    return [
        Text(
            text.format(
                name=table.name(confession.seat),
                cards=", ".join(f"“{card_text(card)}”" for card in confession.cards),
                count=confession.count,
            )
        )
        for confession in made
    ]


def left_out(table: TableView[Options], late: LeftOut) -> str:
    if not late.seats:
        return ""
    if late.by_host:
        return _("-# The host did not wait for {names}.").format(names=table.names(late.seats))
    return _("-# Time ran out for {names}.").format(names=table.names(late.seats))


def own_votes() -> str:
    """Return the note that a vote for the voter's own sentence does not count."""
    return _("-# A vote for your own does not count.")


def _applause(entry: Entry) -> list[str]:
    counts = {"🗳️": entry.votes, "😂": entry.laughs}
    return [f"{sign}\N{NO-BREAK SPACE}{count}" for sign, count in counts.items() if count]


def _text(entry: Entry, *, whole: bool = True) -> str:
    """Return an entry's full sentence, or only its answer cards if `whole` is False."""
    if not entry.answers:
        return reading.struck()
    return sentence(entry.prompt if whole else None, entry.answers)


def unstruck_winners(result: RoundResult) -> list[int]:
    """Return the round's winning seats, except those whose play a moderator has removed."""
    return [seat for seat, won in result.winners.items() if won.answers]


def _small_print(table: TableView[Options], entry: Entry, *, whole: bool = True) -> str:
    """Return an entry as a small-print line with its votes and laughs, and its author if public.

    If `whole` is False, the line shows only the answer cards, without the prompt.
    """
    text = _text(entry, whole=whole)
    author = [] if entry.author is None else [table.name(entry.author)]
    return " · ".join([f"-# • {text}", *author, *_applause(entry)])


def _verdict(table: TableView[Options], result: RoundResult) -> str:
    if result.prompt is None:
        text = _("{names} won the haiku")
    elif result.symbol is Symbol.DOUBLE:
        text = _("{names} won round {number}, and two points")
    else:
        text = _("{names} won round {number}")
    if not unstruck_winners(result):
        return _("The winner of round {number}").format(number=result.number)
    verdict = text.format(
        names=f"**{table.names(unstruck_winners(result))}**", number=result.number
    )
    return (
        _("{verdict} (a tie, decided at random)").format(verdict=verdict)
        if result.by_lot
        else verdict
    )


def _penalty(table: TableView[Options], result: RoundResult) -> str:
    if result.symbol is not Symbol.PENALTY or not unstruck_winners(result):
        return ""
    return _("💀 {name} also gets the penalty: {penalty}").format(
        name=table.names(result.winners), penalty=pro_rules.penalty(table)
    )


def _why_no_winner(result: RoundResult) -> str:
    if result.others and not any(entry.answers for entry in result.others):
        text = _("A moderator removed every answer, so round {number} has no winner.")
        return text.format(number=result.number)
    if result.others:
        return _("No poem got a vote, so the haiku has no winner.")
    return _("Too few played in round {number}, so they got their cards back.").format(
        number=result.number
    )


def _winning(table: TableView[Options], result: RoundResult, seat: int) -> str:
    won = result.winners[seat]
    if result.prompt is None and won.answers:
        return " · ".join([f"**{table.name(seat)}**", *_applause(won)]) + f"\n{poem(won.answers)}"
    return " · ".join([_text(won), *_applause(won)])


def lines(table: TableView[Options], result: RoundResult) -> list[str]:
    """Return a round's result as lines: the winner and their sentence, then the other answers."""
    others = [_small_print(table, entry, whole=False) for entry in result.others]
    if not result.winners:
        return [f"-# {_why_no_winner(result)}", *others]
    verdict = f"🏅 {_verdict(table, result)}"
    winning = [_winning(table, result, seat) for seat in result.winners]
    fewest = min(won.votes for won in result.winners.values())
    why = own_votes() if any(entry.votes > fewest for entry in result.others) else ""
    if result.king_broke_tie:
        winning.append(_("-# The vote was a tie, so the King chose."))
    if any(won.written for won in result.winners.values()):
        winning.append(_("-# ✍️ The player wrote this card."))
    also = _("-# Also played:") if others else ""
    return list(filter(None, (verdict, *winning, _penalty(table, result), also, *others, why)))


def recap(table: TableView[Options], result: RoundResult) -> list[Block]:
    """Return the summary of a finished round that stays in the channel.

    Only a winning poem gets a picture, so that the channel is quick to scroll through.
    """
    poems = () if result.prompt else unstruck_winners(result)
    return [
        *(pictures.winning(table, result, seat) for seat in poems),
        *map(Text, lines(table, result)),
        Text(left_out(table, result.left_out)),
        *confessions(table, result.confessions),
    ]


def own(view: SeatView) -> str:
    """Return a line on how the player's own sentence did in the latest finished round."""
    entry = view.last_entry
    if entry is None:
        return ""
    if not entry.answers:
        return _("A moderator removed your answer.")
    got = pictures.applause(entry)
    if view.seat in view.public.history[-1].winners:
        return _("Yours won, with {got}.").format(got=got) if got else _("Yours won.")
    return _("Yours got {got}.").format(got=got) if got else _("Yours did not win this time.")


def in_short(table: TableView[Options], view: SeatView) -> str:
    """Return a short form of the latest result: its winner, and how the player's answer did."""
    result = view.public.history[-1]
    if not result.winners:
        return f"-# {_why_no_winner(result)}"
    winning = " · ".join(map(_text, result.winners.values()))
    line = f"-# {_verdict(table, result)}: {winning}"
    yours = own(view)
    return "\n".join(filter(None, (line, yours and f"-# {yours}", _penalty(table, result))))


def highlights(table: TableView[Options], view: PublicView) -> list[Block]:
    """Return the blocks for the game's best winning sentences, and its best losing sentence."""
    tie = ""
    if view.won_on_applause:
        tie = _("-# It was a tie on points, so laughs and votes decided.")
    if not view.best:
        return [Text(tie)]
    blocks: list[Block] = [pictures.best(table, view), Text(_("**Best of the game**"))]
    blocks += [Text(_small_print(table, entry)) for entry in view.best]
    if view.favourite:
        blocks += [Text(_("**Crowd favourite**")), Text(_small_print(table, view.favourite))]
    return [*blocks, Gap(), Text(tie)]
