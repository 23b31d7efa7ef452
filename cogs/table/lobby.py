"""The lobby's layout, and that of a challenge that waits for its answer."""

import math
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
from cogs.table.game_ui import AnyGameUI, Length, Preset
from cogs.table.invitations import offer, running_score
from cogs.table.table_view import TableView

MOVES_A_DAY = 2
"""How often each person is guessed to move at the relaxed pace."""
ANSWERS = {
    TermsAnswer.YES: N_("Yes"),
    TermsAnswer.NO: N_("No"),
    TermsAnswer.UNSURE: N_("I don't know"),
}


def lobby(ui: AnyGameUI, table: Table[O, S], view: TableView[O], more: list[Button]) -> Layout:
    """The lobby, with `more` buttons beside **Options**."""
    if table.challenge:
        return _challenge(ui, table, view)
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
        blocks.append(offer(ui, table))
    ready = len(names) >= seats[0] and len(table.people) >= table.game.fewest_people
    if ready:
        hint = _("-# Tap **Join** to play. The host begins with **Deal**.")
    else:
        hint = _("-# Tap **Join** to play.") + f" {seating.what_it_takes(table)}"
    deal_style = ButtonStyle.success if ready else ButtonStyle.secondary
    join = view.button(_("Join"), Action.JOIN, style=ButtonStyle.primary)
    deal = view.button(_("Deal"), Action.DEAL, style=deal_style)
    computer = [view.button(_("Add computer"), Action.ADD_COMPUTER)] * ui.has_computers
    seating_blocks: list[Block] = [
        Text(hint),
        *rows(join, view.button(_("Leave"), Action.LEAVE), deal),
        *rows(*computer, view.button(_("Options"), Action.OPTIONS), *more),
    ]
    if terms := seating.terms_hash(table):
        asked = Text(ui.question(view)), Text(_answers(view), spare=True)
        seating_blocks += [Gap(), *asked, answer_buttons(view, terms)]
    options = _options(ui, view)
    if options and view.pace is Pace.RELAXED:  # It can take weeks, so that is read before **Deal**.
        blocks += [*options, Gap(), *seating_blocks]
    else:
        blocks += [*seating_blocks, *[Gap()] * bool(options), *options]
    return replace(fit(blocks, ui.accent), pings=table.invited)


def _options(ui: AnyGameUI, view: TableView[Any]) -> list[Block]:
    """The options and the presets. The relaxed pace urges the first preset, if it is shorter."""
    if not (text := summary(ui, view)):
        return []
    presets = [
        preset
        for preset in ui.presets
        if any(getattr(view.options, name) != value for name, value in preset.values.items())
    ]
    buttons = [view.button(_preset_label(ui, view, p), Action.PRESET, p.name) for p in presets]
    if view.pace is Pace.RELAXED and presets:
        now, then = ui.length(view), _length_with(ui, view, presets[0])
        if now and then and then.moves < now.moves:
            shorter = _("**{label}** takes about {time}.")
            text += "\n" + shorter.format(label=buttons[0].label, time=_days(then))
            buttons[0] = buttons[0]._replace(style=ButtonStyle.primary)
    return [Text(text), *rows(*buttons)]


def _length_with(ui: AnyGameUI, view: TableView[Any], preset: Preset) -> Length | None:
    return ui.length(replace(view, options=replace(view.options, **preset.values)))


def _preset_label(ui: AnyGameUI, view: TableView[Any], preset: Preset) -> str:
    length = preset.timed and view.pace is Pace.LIVE and _length_with(ui, view, preset)
    if not length:
        return _(preset.label)
    text = _("{label} · ~{minutes} min")
    return text.format(label=_(preset.label), minutes=_minutes(length.seconds))


def _challenge(ui: AnyGameUI, table: Table[O, S], view: TableView[O]) -> Layout:
    buttons = (
        view.button(_("Join"), Action.JOIN, style=ButtonStyle.primary),
        view.button(_("Decline"), Action.DECLINE),
    )
    blocks = (
        Text(f"## {ui.title}"),
        offer(ui, table),
        Text(_(ui.pitch)),
        Text(running_score(table)),
        Text(summary(ui, view)),
        Text(_("-# **Join** accepts, and deals at once. Either of you can **Decline**.")),
        Row(buttons),
    )
    return Layout(blocks, ui.accent, pings=table.invited)


def way_back() -> str:
    return _("Your points are kept. Tap **Join** on the board to come back.")


def summary(ui: AnyGameUI, view: TableView[O]) -> str:
    """The options, and how long a game with them will take."""
    relaxed = view.pace is Pace.RELAXED
    line = " · ".join(ui.summary(view) + [_("two days a move")] * relaxed)
    lines = [line[:1].upper() + line[1:]]
    if (length := ui.length(view)) and relaxed:
        text = _("About **{time}** ({extent}), if everyone moves twice a day.")
        lines.append(text.format(extent=length.extent, time=_days(length)))
    elif length:
        text = _("About {time} ({extent})")
        lines.append("-# " + text.format(extent=length.extent, time=_duration(length.seconds)))
    return "\n".join(lines).strip()


def _days(length: Length) -> str:
    days = math.ceil(length.moves / MOVES_A_DAY)
    return ngettext("{count} day", "{count} days", days).format(count=days)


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
