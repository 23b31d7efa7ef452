"""The layouts of a game that has ended: its standings, or why it has none."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.drawing.standings import Line, Standings
from bot.games.types import Level, O, S
from bot.i18n import _
from bot.scores.career import placing, rated_places
from bot.store.results import PlayerResult, Result
from bot.tables.table import Ending, Progress, Table
from bot.text import isolated
from bot.ui.layout import Block, Button, Layout, Picture, Row, Text, fit
from cogs.game_ui.base import AnyGameUI
from cogs.game_ui.button_ids import Action, button_id
from cogs.game_ui.table_view import TableView, label, limit_leavers

MOST_LISTED = 23
"""The most players that the standings name: a full table, plus three who have left."""


def _name(result: Result, player: PlayerResult) -> str:
    level = Level(str(name)) if (name := result.params.get("level")) else None
    return label(player.name, computer=player.user_id is None, level=level)


def _left_mark(result: Result, player: PlayerResult) -> str:
    """The " (has left)" suffix for a player who left or forfeited, and otherwise an empty string.

    If every person left, only those who forfeited (are ranked last whatever their points) get it.
    """
    anyone_stayed = any(each.user_id and not each.departure for each in result.players)
    left = _("has left")
    return f" ({left})" if player.forfeited or (player.departure and anyone_stayed) else ""


def _score(result: Result, player: PlayerResult) -> str:
    return f"{_name(result, player)} **{player.total_points}**{_left_mark(result, player)}"


def is_forfeit(ui: AnyGameUI, result: Result) -> bool:
    """True if the winner is the only one of several people who did not forfeit, as by leaving.

    Always False for a game that lets players join after the deal.
    """
    people = [player for player in result.players if player.user_id]
    stayed = [player.won for player in people if not player.forfeited]
    return not ui.game.joins_late and len(people) > 1 and stayed == [True]


def winners_line(ui: AnyGameUI, result: Result) -> str:
    winners = [_name(result, player) for player in result.players if player.won]
    forfeit = is_forfeit(ui, result)
    text = (
        _("**{names}** wins, as the only one still playing.")
        if forfeit
        else ui.winners_line(len(winners))
    )
    return "🏆 " + text.format(names=", ".join(winners)) if winners else ""


def _listed(result: Result) -> tuple[list[tuple[int, PlayerResult]], list[str]]:
    """Return the (seat, player) pairs that the standings name, best first, and any extra line.

    Players who have left are omitted to keep within `MOST_LISTED`. The second list then holds one
    line that says how many, and is otherwise empty.
    """
    ranked = sorted(enumerate(result.players), key=lambda pair: placing(pair[1]))
    stayed = sum(not player.departure for player in result.players)
    return limit_leavers(ranked, lambda pair: pair[1].departure, MOST_LISTED - stayed)


def in_one_line(result: Result) -> str:
    named, others = _listed(result)
    scores = [("🏆 " if each.won else "") + _score(result, each) for _seat, each in named]
    return " · ".join(scores + others)


def _place(result: Result, player: PlayerResult) -> int:
    return 1 + sum(placing(other) < placing(player) for other in result.players)


def _chart(ui: AnyGameUI, result: Result, progress: Progress) -> Picture:
    """Build the chart of each player's total points by round.

    Its last point is the final score, which can differ from the total after the last round.
    """
    earlier = {0: (), **{at: totals for at, totals in progress.items() if at < result.length}}
    named, _others = _listed(result)
    lines = []
    for seat, player in named:
        totals = (each[seat] if seat < len(each) else 0 for each in earlier.values())
        place = _place(result, player)
        name = player.name + _left_mark(result, player)
        lines.append(Line(name, place, player.won, (*totals, player.total_points)))
    scores = ", ".join(f"{isolated(line.name)} {line.totals[-1]}" for line in lines)
    alt = _("A chart of the totals over the game, which end at: {scores}").format(scores=scores)
    rounds = (*earlier, result.length)
    return Picture(Standings(tuple(lines), rounds, _(ui.round_name).format(number="").strip()), alt)


def with_highlights(
    ui: AnyGameUI,
    result: Result,
    progress: Progress,
    highlights: Sequence[Block],
    more: Sequence[Button],
) -> list[Block]:
    """The final standings' blocks, with `highlights` below the title and `more` buttons at the end.

    `progress` is the data for the score chart, which is omitted if `highlights` has a picture.
    """
    has_picture = any(isinstance(block, Picture) for block in highlights)
    title, *rest = standings(ui, result, None if has_picture else progress, more).blocks
    return [title, *highlights, *rest]


def standings(
    ui: AnyGameUI, result: Result, progress: Progress | None = None, more: Sequence[Button] = ()
) -> Layout:
    blocks: list[Block] = [
        Text(_("## {title} · final standings").format(title=ui.title)),
        Text(winners_line(ui, result), spare=True),
    ]
    if progress and result.length > 1 and len(result.players) > 1:
        blocks.append(_chart(ui, result, progress))
    named, others = _listed(result)
    for _seat, player in named:
        line = f"{_place(result, player)}\\. {_score(result, player)}"
        if player.ratings:
            before, after = player.ratings
            text = _("rating {rating} ({change})")
            line += " · " + text.format(rating=after, change=f"{after - before:+}")
        blocks.append(Text(line))
    blocks += map(Text, others)
    best = max(result.players, key=lambda player: (player.total_points, player.won))
    if best.departure == "kicked":
        blocks.append(Text(_("-# A player who was removed cannot win.")))
    elif best.forfeited and not is_forfeit(ui, result):
        blocks.append(Text(_("-# A player who has left or stopped playing cannot win.")))
    blocks.append(Text(_why_unrated(ui, result)))
    rematch = rematch_button(result.game_id, result.game)
    return fit((*blocks, Row((rematch, *more))), ui.accent)


def rematch_button(game_id: str, game: str) -> Button:
    return Button(_("Rematch"), button_id(game_id, Action.REMATCH, game), ButtonStyle.primary)


def _why_unrated(ui: AnyGameUI, result: Result) -> str:
    """The line that says why a game between people was not rated.

    Empty if rated, or played solo.
    """
    if rated_places(result) or sum(bool(player.user_id) for player in result.players) <= 1:
        return ""
    if result.rated:
        return _("-# Unrated: it takes two people who play at least half of the game.")
    if result.finished_early:
        return _("-# Unrated: it was finished early.")
    return ui.why_unrated(result.params)


def _stoppers(table: Table[O, S]) -> str:
    return ", ".join(map(TableView.of(table).user, table.stopped_by))


def how_it_ended(ui: AnyGameUI, table: Table[O, S]) -> Text:
    """The line that says why a game with a result ended early.

    Empty if it was played to the end.
    """
    if table.result and is_forfeit(ui, table.result):  # The line about the winner says so.
        return Text("")
    match table.ending:
        case Ending.IDLE:
            return Text(_("⏹️ Nobody was playing, so the game ended early."))
        case Ending.DESERTED:
            return Text(_("⏹️ Too few players were left, so the game ended early."))
    text = _("⏹️ {names} finished the game early.").format(names=_stoppers(table))
    return Text(text if table.finished_early and table.stopped_by else "")


def no_result(ui: AnyGameUI, table: Table[O, S]) -> str:
    match table.ending:
        case Ending.IDLE:
            text = _("Nobody was playing {title}, so I have closed it. There is no result.")
        case Ending.CHANNEL_GONE:
            text = _("{title} ended with no result: I can no longer reach its channel.")
        case _ if table.stopped_by:
            text = _("⏹️ {names} stopped {title}, with no result.")
        case _:
            text = _("{title} is over, with no result.")
    return text.format(title=f"**{ui.title}**", names=_stoppers(table))
