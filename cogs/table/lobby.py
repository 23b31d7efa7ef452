"""The lobby's layout."""

from dataclasses import replace
from typing import Any

from discord import ButtonStyle

from bot.games.base import O, S
from bot.games.types import Presence, TermsAnswer
from bot.i18n import N_, _, ngettext
from bot.messages.layout import Block, Button, Gap, Layout, Row, Text, fit, rows
from bot.tables import seating
from bot.tables.table import Pace, Table
from cogs.table.button_ids import Action
from cogs.table.game_ui import AnyGameUI, Preset
from cogs.table.table_view import TableView

ANSWERS = {
    TermsAnswer.YES: N_("Yes"),
    TermsAnswer.NO: N_("No"),
    TermsAnswer.UNSURE: N_("I don't know"),
}


def lobby(ui: AnyGameUI, table: Table[O, S], view: TableView[O], more: list[Button]) -> Layout:
    """The lobby, with `more` buttons beside **Options**."""
    seats = table.game.seats
    names = [
        _("{name} (host)").format(name=name) if seat == view.host else name
        for seat, name in enumerate(map(view.full_name, range(len(view.players))))
    ]
    seated = _("**At the table** ({count} of {most}): {names}")
    blocks: list[Block] = [
        Text(f"## {ui.title}"),
        Text(_(ui.pitch)),
        Text(seated.format(count=len(names), most=seats[-1], names=", ".join(names))),
    ]
    if table.invited:
        blocks.append(_offer(table))
    ready = len(names) >= seats[0] and len(table.people) >= table.game.fewest_people
    if ready:
        hint = _("-# Tap **Join** to play. The host begins with **Deal**.")
    else:
        hint = _("-# Tap **Join** to play.") + f" {seating.what_it_takes(table)}"
    deal_style = ButtonStyle.success if ready else ButtonStyle.secondary
    join = view.button(_("Join"), Action.JOIN, style=ButtonStyle.primary)
    deal = view.button(_("Deal"), Action.DEAL, style=deal_style)
    computer = [view.button(_("Add computer"), Action.ADD_COMPUTER)] * ui.has_computers
    blocks += [
        Text(hint),
        *rows(join, view.button(_("Leave"), Action.LEAVE), deal),
        *rows(*computer, view.button(_("Options"), Action.OPTIONS), *more),
    ]
    if terms := seating.terms_hash(table):
        asked = Text(ui.question(view)), Text(_answers(view), spare=True)
        blocks += [Gap(), *asked, answer_buttons(view, terms)]
    presets = (
        view.button(_preset_label(ui, view, preset), Action.PRESET, preset.name)
        for preset in ui.presets
        if any(getattr(table.options, name) != value for name, value in preset.values.items())
    )
    if options := summary(ui, view):
        blocks += [Gap(), Text(options), *rows(*presets)]
    return replace(fit(blocks, ui.accent), pings=table.invited)


def _preset_label(ui: AnyGameUI, view: TableView[Any], preset: Preset) -> str:
    timed = preset.timed and view.pace is Pace.LIVE
    length = timed and ui.length(replace(view, options=replace(view.options, **preset.values)))
    if not length:
        return _(preset.label)
    return _("{label} · ~{minutes} min").format(label=_(preset.label), minutes=_minutes(length[1]))


def way_back() -> str:
    return _("Your points are kept. Tap **Join** on the board to come back.")


def invitation(table: Table[O, S]) -> Layout | None:
    """What the lobby of a rematch is first sent as, so that its ping has words."""
    return Layout((_offer(table),), pings=table.invited, plain=True) if table.invited else None


def _offer(table: Table[O, S]) -> Text:
    mentions = " ".join(f"<@{user_id}>" for user_id in table.invited)
    return Text(_("{mentions}: a rematch is on offer.").format(mentions=mentions))


def summary(ui: AnyGameUI, view: TableView[O]) -> str:
    """The options, and how long a game with them will take."""
    relaxed = view.pace is Pace.RELAXED
    line = " · ".join(ui.summary(view) + [_("two days a move")] * relaxed)
    lines = [line[:1].upper() + line[1:]]
    if length := ui.length(view):
        text = _("About {extent}") if relaxed else _("About {time} ({extent})")
        lines.append("-# " + text.format(extent=length[0], time=_duration(length[1])))
    return "\n".join(lines).strip()


def _minutes(seconds: float) -> int:
    minutes = max(1, round(seconds / 60))
    return minutes if minutes < 15 else 5 * round(minutes / 5)


def _duration(seconds: float) -> str:
    minutes = _minutes(seconds)
    if minutes >= 105:
        hours = round(minutes / 60)
        return ngettext("{count} hour", "{count} hours", hours).format(count=hours)
    return ngettext("{count} minute", "{count} minutes", minutes).format(count=minutes)


def _answers(view: TableView[O]) -> str:
    said: dict[TermsAnswer | None, list[int]] = {}
    for seat, player in enumerate(view.players):
        if player.presence is not Presence.COMPUTER:
            said.setdefault(player.answer, []).append(seat)
    silent = _("Yet to answer")
    return "-# " + " · ".join(
        f"{_(ANSWERS[answer]) if answer else silent}: {view.names(seats)}"
        for answer, seats in said.items()
    )


def answer_buttons(view: TableView[O], terms: str) -> Row:
    return Row(tuple(view.button(_(ANSWERS[each]), Action.TERMS, terms, each) for each in ANSWERS))
