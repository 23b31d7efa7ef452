"""Rack-O's public layouts: the board, and the result of a hand."""

from collections.abc import Iterable

from bot.games.racko.scoring import RACKO_POINTS, ascending, longest_run
from bot.games.racko.types import SLOTS, HandResult, Options, Rack, Turn
from bot.games.racko.views import PublicView, SeatView
from bot.games.types import Presence
from bot.i18n import _
from bot.ui.layout import Block, Text
from cogs.game_ui.base import Board
from cogs.game_ui.table_view import TableView
from cogs.racko import pictures


def rack_line(rack: Rack) -> str:
    """Format a rack as text: the cards that ascend from slot 1 in bold, then "│" and the rest."""
    count = ascending(rack)
    ordered, rest = " ".join(map(str, rack[:count])), " ".join(map(str, rack[count:]))
    return f"**{ordered}**" if count == SLOTS else f"**{ordered}** │ {rest}"


def _player(table: TableView[Options], seat: int, *, stand_in: bool) -> str:
    name = table.name(seat)
    return _("Computer (for {name})").format(name=name) if stand_in else name


def log(table: TableView[Options], turns: Iterable[Turn]) -> list[Text]:
    """Return a line for each player who has left and is played by a computer, then one per turn."""
    gone = [seat for seat, player in enumerate(table.players) if player.presence is Presence.GONE]
    notes = (
        _("{name} has left, so a computer plays their cards.").format(name=table.name(s))
        for s in gone
    )
    return [Text(f"-# {line}") for line in (*notes, *(_turn_line(table, turn) for turn in turns))]


def _turn_line(table: TableView[Options], turn: Turn) -> str:
    if turn.slot is None:
        text = _("{name} drew {out} and discarded it")
    elif turn.taken is None:
        text = _("{name} drew a card for place {slot}, discarded {out}")
    else:
        text = _("{name} took {card} for place {slot}, discarded {out}")
    slot = None if turn.slot is None else turn.slot + 1
    name = _player(table, turn.seat, stand_in=turn.stand_in)
    return text.format(name=name, card=turn.taken, slot=slot, out=turn.discarded)


def goal(options: Options) -> str:
    text = _("to {points} points").format(points=options.points_target)
    if options.hands_played is None:
        return text
    if options.hands_played == 1:
        return _("one hand")
    return _("{goal} or {hands} hands").format(goal=text, hands=options.hands_played)


def extras(options: Options) -> list[str]:
    labels = []
    if options.bonus_racko:
        labels.append(_("Bonus for numbers in a row"))
    if options.hints:
        labels.append(_("hints on"))
    return labels


def board(table: TableView[Options], view: PublicView) -> Board:
    """Return the game's channel message: whose turn it is, the discard, scores and recent turns.

    With only one person playing, it has just the scores and options. The turns are in their private
    view, so this message needs no edit at each turn.
    """
    title = Text(_("## Rack-O · hand {number}").format(number=view.hand))
    options = " · ".join([goal(view.options), *extras(view.options)])
    standing = Text(table.scores(view.totals)), Text(f"-# {options}")
    if table.is_solo:
        solo = _("One person plays against the computer. If that is you, tap **My cards**.")
        return Board([title, Text(solo), *standing])
    top = Text(_("Top card of the discard pile: **{card}**").format(card=view.discards[-1]))
    return Board([title, Text(table.waiting()), top, *standing, *log(table, view.log)])


def _names(table: TableView[Options], result: HandResult) -> list[str]:
    seats = range(len(result.racks))
    return [_player(table, seat, stand_in=seat in result.stand_ins) for seat in seats]


def recap(table: TableView[Options], result: HandResult) -> list[Block]:
    heading = _("### Rack-O! {name} wins hand {number}")
    names = _names(table, result)
    order = sorted(range(len(result.racks)), key=lambda seat: -result.points[seat])
    blocks: list[Block] = [
        Text(heading.format(name=names[result.winner], number=result.number)),
        pictures.result(table, result, order),
    ]
    for seat in order:
        rack, points = result.racks[seat], result.points[seat]
        if points > RACKO_POINTS:
            how = _("Rack-O with {run} numbers in a row").format(run=longest_run(rack))
        elif ascending(rack) == SLOTS:
            how = _("Rack-O")
        else:
            how = _("{count} in order from the start").format(count=ascending(rack))
        line = _("{name} **+{points}** ({how}), now {total}")
        text = line.format(name=names[seat], points=points, how=how, total=result.totals[seat])
        blocks += [Text(text), Text(f"-# {rack_line(rack)}")]
    return blocks


def last_result(table: TableView[Options], view: SeatView) -> str:
    if not view.public.history:
        return ""
    result = view.public.history[-1]
    names = _names(table, result)
    gains = ", ".join(f"{names[seat]} +{points}" for seat, points in enumerate(result.points))
    return _("-# {name} won hand {number}: {gains}").format(
        name=names[result.winner], number=result.number, gains=gains
    )
