"""The lobby's layout."""

from discord import ButtonStyle

from bot.games.base import O, S
from bot.games.types import Presence, TermsAnswer
from bot.i18n import _, ngettext
from bot.messages.layout import Block, Gap, Layout, Row, Text, rows
from bot.tables import seating
from bot.tables.table import Pace, Table
from cogs.table.actions import Action
from cogs.table.game_ui import AnyGameUI
from cogs.table.table_view import TableView


def lobby(ui: AnyGameUI, table: Table[O, S]) -> Layout:
    table_view, seats = TableView.of(table), table.game.seats
    names = [
        _("{name} (host)").format(name=name) if seat == table_view.host else name
        for seat, name in enumerate(map(table_view.full_name, range(len(table_view.players))))
    ]
    seated = _("**At the table** ({count} of {most}): {names}")
    blocks: list[Block] = [
        Text(f"## {ui.title}"),
        Text(_(ui.pitch)),
        Text(seated.format(count=len(names), most=seats[-1], names=", ".join(names))),
    ]
    if table.invited:
        mentions = " ".join(f"<@{user_id}>" for user_id in table.invited)
        blocks.append(Text(_("{mentions}: a rematch is on offer.").format(mentions=mentions)))
    ready = len(names) >= seats[0] and len(table.people) >= table.game.fewest_people
    if ready:
        hint = _("-# Tap **Join** to play. The host begins with **Deal**.")
    else:
        hint = _("-# Tap **Join** to play. It takes {count} players.").format(count=seats[0])
    blocks += [
        Text(hint),
        *rows(
            table_view.button(_("Join"), Action.JOIN, style=ButtonStyle.primary),
            table_view.button(_("Leave"), Action.LEAVE),
            table_view.button(
                _("Deal"),
                Action.DEAL,
                style=ButtonStyle.success if ready else ButtonStyle.secondary,
            ),
        ),
        *rows(
            *[table_view.button(_("Add computer"), Action.ADD_COMPUTER)] * ui.has_computers,
            table_view.button(_("Options"), Action.OPTIONS),
        ),
    ]
    if terms := seating.terms_hash(table):
        asked = Text(ui.question(table_view)), Text(_answers(table_view))
        blocks += [Gap(), *asked, answer_buttons(table_view, terms)]
    presets = (
        table_view.button(_(label), Action.PRESET, name)
        for name, label, values in ui.presets
        if any(getattr(table.options, option) != value for option, value in values.items())
    )
    if options := summary(ui, table_view):
        blocks += [Gap(), Text(options), *rows(*presets)]
    return Layout(tuple(blocks), ui.accent, pings=table.invited)


def summary(ui: AnyGameUI, table_view: TableView[O]) -> str:
    """The options, and how long a game with them will take."""
    relaxed = table_view.pace is Pace.RELAXED
    line = " · ".join(ui.summary(table_view) + [_("two days a move")] * relaxed)
    lines = [line[:1].upper() + line[1:]]
    if length := ui.length(table_view):
        text = _("About {extent}") if relaxed else _("About {time} ({extent})")
        lines.append("-# " + text.format(extent=length[0], time=_duration(length[1])))
    return "\n".join(lines).strip()


def _duration(seconds: float) -> str:
    minutes = max(1, round(seconds / 60))
    if minutes >= 105:
        hours = round(minutes / 60)
        return ngettext("{count} hour", "{count} hours", hours).format(count=hours)
    minutes = minutes if minutes < 15 else 5 * round(minutes / 5)
    return ngettext("{count} minute", "{count} minutes", minutes).format(count=minutes)


def _labels() -> dict[TermsAnswer, str]:
    return {
        TermsAnswer.YES: _("Yes"),
        TermsAnswer.NO: _("No"),
        TermsAnswer.UNSURE: _("I don't know"),
    }


def _answers(table_view: TableView[O]) -> str:
    said: dict[TermsAnswer | None, list[int]] = {}
    for seat, player in enumerate(table_view.players):
        if player.presence is not Presence.COMPUTER:
            said.setdefault(player.answer, []).append(seat)
    silent = _("Yet to answer")
    return "-# " + " · ".join(
        f"{_labels()[answer] if answer else silent}: {table_view.names(seats)}"
        for answer, seats in said.items()
    )


def answer_buttons(table_view: TableView[O], terms: str) -> Row:
    labels = _labels().items()
    return Row(
        tuple(table_view.button(label, Action.TERMS, terms, answer) for answer, label in labels)
    )
