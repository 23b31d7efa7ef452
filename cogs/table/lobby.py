"""The lobby's layout, with its summary of the options and its estimate of the game's length."""

import math
from dataclasses import replace
from typing import Any

from discord import ButtonStyle

from bot.games.types import CROWD, O, Presence, S, TermsAnswer
from bot.i18n import N_, _, ngettext
from bot.tables import dealing, seating
from bot.tables.table import DAY, Pace, Table
from bot.ui.layout import Block, Button, Gap, Layout, Row, Text, fit, rows
from cogs.game_ui.base import AnyGameUI, Length, Preset
from cogs.game_ui.button_ids import Action
from cogs.game_ui.table_view import TableView

MOVES_A_DAY = 2
"""How many moves a day each person is assumed to make at the relaxed pace, for time estimates."""
ANSWERS = {
    TermsAnswer.YES: N_("Yes"),
    TermsAnswer.NO: N_("No"),
    TermsAnswer.UNSURE: N_("I don't know"),
}


def lobby(ui: AnyGameUI, table: Table[O, S], view: TableView[O], more: list[Button]) -> Layout:
    """Build the lobby's layout. The `more` buttons are put beside **Options**."""
    seats, names = table.game.seats, list(map(view.full_name, range(len(view.players))))
    if view.host is not None:
        names[view.host] = _("{name} (host)").format(name=names[view.host])
    seated = _("**At the table** ({count} of {most}): {names}").format(
        count=len(names), most=seats[-1], names=", ".join(names) or _("nobody yet")
    )
    ready = dealing.can_deal(table)
    if view.host is None:
        hint = _("-# Tap **Join** to play. The first to join is the host.")
    elif ready:
        hint = _("-# Tap **Join** to play. The host begins with **Deal**.")
        if computers := view.computers_to_add:
            text = ngettext(
                "{count} computer then joins too.", "{count} computers then join too.", computers
            )
            hint += f" {text.format(count=computers)}"
    else:
        hint = _("-# Tap **Join** to play.") + f" {dealing.what_it_takes_text(table)}"
    join = view.button(_("Join"), Action.JOIN, style=ButtonStyle.primary)
    deal_style = ButtonStyle.success if ready else ButtonStyle.secondary
    deal = view.button(_("Deal"), Action.DEAL, style=deal_style)
    computer = [view.button(_("Add computer"), Action.ADD_COMPUTER)] if ui.has_computers else []
    blocks: list[Block] = [
        Text(f"## {ui.title}"),
        Text(_(ui.pitch)),
        Text(summary(ui, view)),
        *_shorter(ui, view),
        Text(_(ui.relaxed_tip) if ui.relaxed_tip and view.pace is Pace.RELAXED else "", spare=True),
        Gap(),
        Text(seated),
        *([rematch_offer(table)] if table.invited else ()),
        Text(hint),
        *rows(join, view.button(_("Leave"), Action.LEAVE), deal),
        *rows(*computer, view.button(_("Options"), Action.OPTIONS), *more),
    ]
    if terms := seating.terms_hash(table):
        edits = (
            view.button(_(each.label), Action.TYPE, each.name)
            for each in ui.options
            if each.is_term and view.write_ins
        )
        asked = Text(ui.question(view)), Text(_answers(view), spare=True)
        blocks += [Gap(), *asked, answer_buttons(view, terms), *rows(*edits)]
    return replace(fit(blocks, ui.accent), pings=table.invited)


def mention_invited(table: Table[O, S]) -> str:
    return " ".join(f"<@{user_id}>" for user_id in table.invited)


def rematch_offer(table: Table[O, S]) -> Text:
    return Text(_("{mentions}: want to play again?").format(mentions=mention_invited(table)))


def _shorter(ui: AnyGameUI, view: TableView[Any]) -> list[Block]:
    """A text and a button that offer the shortest preset, for a relaxed game or a large table.

    Such a game can take weeks or hours. The list is empty otherwise, or if no preset is shorter.
    """
    is_long = view.pace is Pace.RELAXED or len(view.players) > CROWD
    if not (is_long and (now := ui.length(view))):
        return []
    lengths = ((preset, preset_length(ui, view, preset)) for preset in ui.presets)
    shorter = [(preset, then) for preset, then in lengths if then and then.moves < now.moves]
    if not shorter:
        return []
    preset, then = min(shorter, key=lambda pair: pair[1].moves)
    text = _("Too long? The host can shorten it: **{label}** takes about {time}.")
    text = text.format(label=_(preset.label), time=_duration(then, view.pace))
    return [Text(text), *rows(view.button(_(preset.label), Action.PRESET, preset.name))]


def rejoin_hint() -> str:
    return _("Your points are kept. Tap **Join** on the board to come back.")


def summary(ui: AnyGameUI, view: TableView[O]) -> str:
    """The lobby's text that lists the options and estimates how long the game will take."""
    relaxed, length = view.pace is Pace.RELAXED, ui.length(view)
    pace = [_("two days a move")] if relaxed else []
    line = " · ".join(ui.summary(view) + pace)
    line = line[:1].upper() + line[1:]
    if length and relaxed:
        text = _("About **{time}**, if everyone moves twice a day.")
        return f"-# {line}\n" + text.format(time=_duration(length, view.pace))
    return line and f"-# {with_time(line, view, length)}"


def _answers(view: TableView[O]) -> str:
    said: dict[TermsAnswer | None, list[int]] = {}
    for seat, player in enumerate(view.players):
        if player.presence is not Presence.COMPUTER:
            said.setdefault(player.answer, []).append(seat)
    silent = _("No answer yet")
    return "-# " + " · ".join(
        f"{_(ANSWERS[answer]) if answer else silent}: {view.names(seats)}"
        for answer, seats in said.items()
    )


def answer_buttons(view: TableView[O], terms: str) -> Row:
    return Row(tuple(view.button(_(ANSWERS[each]), Action.TERMS, terms, each) for each in ANSWERS))


def preset_length(ui: AnyGameUI, view: TableView[Any], preset: Preset) -> Length | None:
    return ui.length(replace(view, options=preset.applied(view.options)))


def duration(seconds: float) -> str:
    """Format a length of time roughly, in minutes, hours or days."""
    minutes = max(1, round(seconds / 60))
    minutes = minutes if minutes < 15 else 5 * round(minutes / 5)
    if minutes < 105:
        return ngettext("{count} minute", "{count} minutes", minutes).format(count=minutes)
    if (hours := round(minutes / 60)) < 20:
        return ngettext("{count} hour", "{count} hours", hours).format(count=hours)
    days = round(seconds / DAY)
    return ngettext("{count} day", "{count} days", days).format(count=days)


def _duration(length: Length, pace: Pace) -> str:
    is_relaxed = pace is Pace.RELAXED
    return duration(math.ceil(length.moves / MOVES_A_DAY) * DAY if is_relaxed else length.seconds)


def with_time(text: str, view: TableView[Any], length: Length | None) -> str:
    if length is None:
        return text
    return _("{text} · about {time}").format(text=text, time=_duration(length, view.pace))
