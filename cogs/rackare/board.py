"""The layout of Rackare's board, the public message that shows the current round."""

from bot.decks.markdown import sentence
from bot.games.rackare.types import Haiku, Options, Phase
from bot.games.rackare.views import PublicView
from bot.i18n import _, ngettext
from bot.ui.layout import LETTERS, Block, Gap, Text
from cogs.game_ui.base import Board
from cogs.game_ui.table_view import TableView
from cogs.rackare import pictures, pro_rules, reading, results


def board(table: TableView[Options], view: PublicView) -> Board:
    # Nothing above the sentences changes during a vote. Otherwise a sentence could move to another
    # message of a long board, away from the reaction that votes for it.
    title = _("## Rackare! · haiku") if view.haiku else _("## Rackare! · round {number}")
    blocks: list[Block] = [Text(title.format(number=view.round))]
    blocks += _result(table, view) if view.phase is Phase.RESULT else _round(table, view)
    blocks += [
        *reading.laugh_buttons(table, view),
        Gap(),
        Text(stakes(table, view)),
        Text(reading.status(table, view)),
        Text(_for_king(table, view)),
        reading.about_laughs(view),
        *_ballot_notes(view),
        Text(f"-# {table.scores(view.points)}" + ("" if view.haiku else f" · {_goal_now(view)}")),
        Text(pro_rules.why_not(table, view)),
        *results.confessions(table, view.confessions),
    ]
    return Board(
        blocks,
        anchored=view.phase in {Phase.READ, Phase.JUDGE, Phase.RESULT},
        ballot=view.takes_votes,
    )


def _for_king(table: TableView[Options], view: PublicView) -> str:
    """Return a line that tells the King to open their private view for the King's buttons.

    Those buttons are not on the board, where they would refuse everyone else's clicks.
    """
    if view.phase not in {Phase.READ, Phase.JUDGE} or table.pause_reason:
        return ""
    return _("{name}: tap **My cards** to get your buttons.").format(name=table.name(view.king))


def _round(table: TableView[Options], view: PublicView) -> list[Block]:
    """Return the blocks that show the sentences read so far, or the prompt if there are none."""
    blocks: list[Block] = []
    symbol = pro_rules.symbol_line(table, view)
    if view.symbol and symbol and not view.sentences:
        blocks.append(pictures.banner(view.symbol))
    blocks.append(reading.prompt_once(view))
    voting = view.phase is Phase.VOTE
    blocks += [
        Text(line, reaction=LETTERS[place] if voting else None)
        for place, line in enumerate(reading.lettered(table, view))
    ] or [Text(task(view))]
    return [*blocks, Text(symbol), Text(results.left_out(table, view.left_out))]


def _result(table: TableView[Options], view: PublicView) -> list[Block]:
    result = view.history[-1]
    won = (pictures.winning(table, result, seat) for seat in results.unstruck_winners(result))
    return [*won, *results.recap(table, result)]


def task(view: PublicView) -> str:
    """Return the round's Markdown heading: its prompt, or "Make a poem of three cards."

    If an earlier prompt was skipped or hidden in this round, a line below says so.
    """
    if view.prompt is None:
        return _("### Make a poem of three cards.")
    lines = [f"### {sentence(view.prompt)}"]
    if view.prompt_skipped:
        lines.append(_("-# The King skipped the first prompt."))
    if view.prompt_hidden:
        lines.append(_("-# A moderator took a prompt out, so the round began again."))
    return "\n".join(lines)


def is_last(view: PublicView) -> bool:
    return view.round == view.last_round


def goal(points: int, rounds: int | None = None, *, pro: bool = False) -> str:
    """Describe when the game ends, such as "10 rounds, or first to 5 points".

    The points target is omitted if it cannot be reached before the last round. `pro` means that the
    pro rules apply, under which a round can give two points.
    """
    target = ngettext("first to {points} point", "first to {points} points", points)
    target = target.format(points=points)
    if rounds is None:
        return target
    limit = ngettext("{count} round", "{count} rounds", rounds).format(count=rounds)
    if points >= rounds * (2 if pro else 1):
        return limit
    return _("{rounds}, or {target}").format(rounds=limit, target=target)


def _goal_now(view: PublicView) -> str:
    return goal(view.variant.points_target, view.last_round, pro=view.variant.pro)


def stakes(table: TableView[Options], view: PublicView) -> str:
    """Return the line that names the King or, in a haiku round, says what the best poem wins."""
    if view.haiku is Haiku.CALLED:
        return _("🪶 The best poem wins the game")
    if view.haiku is Haiku.FINALE:
        return _("🪶 {names} won the game. This last poem is just for fun").format(
            names=table.names(view.winners)
        )
    crown = _("👑 {name} is King").format(name=table.name(view.king))
    if is_last(view):
        return _("{king} · 🏁 last round").format(king=crown)
    return _("{king} · haiku next").format(king=crown) if view.haiku_called else crown


def _ballot_notes(view: PublicView) -> list[Text]:
    if not view.takes_votes:
        return [Text(results.own_votes())] if view.is_tiebreak else []
    again = _("-# I had to post this again. The votes so far still count.")
    return [Text(results.own_votes()), Text(again if view.votes_kept else "")]
