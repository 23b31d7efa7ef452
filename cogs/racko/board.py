"""Rack-O's public layouts: the board, and the result of a hand."""

from bot.games.racko.scoring import RACKO_POINTS, ascending, longest_run
from bot.games.racko.types import SLOTS, HandResult, Options, Rack, Turn
from bot.games.racko.views import PublicView, SeatView
from bot.i18n import _
from bot.messages.layout import Block, Text
from cogs.racko import pictures
from cogs.table.game_ui import Board
from cogs.table.table_view import TableView


def rack_line(rack: Rack) -> str:
    """The cards from slot 1: in bold as far as they ascend, with a bar where the order breaks."""
    count = ascending(rack)
    ordered, rest = " ".join(map(str, rack[:count])), " ".join(map(str, rack[count:]))
    return f"**{ordered}**" if count == SLOTS else f"**{ordered}** │ {rest}"


def turn_line(table: TableView[Options], turn: Turn) -> str:
    if turn.slot is None:
        text = _("{name} drew {out} and discarded it")
    elif turn.taken is None:
        text = _("{name} drew for slot {slot}, discarded {out}")
    else:
        text = _("{name} took {card} for slot {slot}, discarded {out}")
    slot = None if turn.slot is None else turn.slot + 1
    return text.format(name=table.name(turn.seat), card=turn.taken, slot=slot, out=turn.discarded)


def goal(options: Options) -> str:
    text = _("to {points} points").format(points=options.points_target)
    if options.hands_played is None:
        return text
    if options.hands_played == 1:
        return _("one hand")
    return _("{goal} or {hands} hands").format(goal=text, hands=options.hands_played)


def extras(options: Options) -> list[str]:
    return [_("Bonus for runs")] * options.bonus_racko + [_("hints on")] * options.hints


def board(table: TableView[Options], view: PublicView) -> Board:
    blocks = [
        Text(_("## Rack-O · hand {number}").format(number=view.hand)),
        Text(table.waiting()),
        Text(_("Top discard: **{card}**").format(card=view.discards[-1])),
        Text(table.scores(view.totals)),
        Text("-# " + " · ".join([goal(view.options), *extras(view.options)])),
    ]
    return Board(blocks + [Text(f"-# {turn_line(table, turn)}") for turn in view.log])


def recap(table: TableView[Options], result: HandResult) -> list[Block]:
    heading = _("### Rack-O! {name} wins hand {number}")
    order = sorted(range(len(result.racks)), key=lambda seat: -result.points[seat])
    blocks: list[Block] = [
        Text(heading.format(name=table.name(result.winner), number=result.number)),
        pictures.result(table, result, order),
    ]
    for seat in order:
        rack, points = result.racks[seat], result.points[seat]
        if points > RACKO_POINTS:
            how = _("Rack-O with a run of {run}").format(run=longest_run(rack))
        elif ascending(rack) == SLOTS:
            how = _("Rack-O")
        else:
            how = _("{count} in order").format(count=ascending(rack))
        line = _("{name} **+{points}** ({how}), now {total}")
        text = line.format(name=table.name(seat), points=points, how=how, total=result.totals[seat])
        blocks += [Text(text), Text(f"-# {rack_line(rack)}")]
    return blocks


def last_result(table: TableView[Options], view: SeatView) -> str:
    if not view.public.history:
        return ""
    result = view.public.history[-1]
    gains = ", ".join(f"{table.name(seat)} +{points}" for seat, points in enumerate(result.points))
    return _("-# {name} won hand {number}: {gains}").format(
        name=table.name(result.winner), number=result.number, gains=gains
    )
