"""The lobby's layout."""

from typing import Any

from discord import ButtonStyle

from bot.games.base import Answer
from bot.games.types import Presence
from bot.i18n import _, ngettext
from bot.messages.layout import Block, Gap, Page, Row, Text, rows
from bot.tables import seating
from bot.tables.table import AnyTable, Pace
from cogs.table.actions import Do
from cogs.table.game_ui import AnyFace
from cogs.table.table_view import Scene


def lobby(face: AnyFace, table: AnyTable) -> Page:
    scene, seats = Scene.of(table), table.game.seats
    names = [
        _("{name} (host)").format(name=name) if seat == scene.host else name
        for seat, name in enumerate(map(scene.full_name, range(len(scene.players))))
    ]
    seated = _("**At the table** ({count} of {most}): {names}")
    blocks: list[Block] = [
        Text(f"## {face.title}"),
        Text(face.pitch()),
        Text(seated.format(count=len(names), most=seats[-1], names=", ".join(names))),
    ]
    if table.called:
        mentions = " ".join(f"<@{user_id}>" for user_id in table.called)
        blocks.append(Text(_("{mentions}: a rematch is on offer.").format(mentions=mentions)))
    ready = len(names) >= seats[0] and len(table.people) >= table.game.fewest_people
    if ready:
        hint = _("-# Tap **Join** to play. The host begins with **Deal**.")
    else:
        hint = _("-# Tap **Join** to play. It takes {count} players.").format(count=seats[0])
    presets = face.setup.presets(table.options)
    blocks += [
        Text(hint),
        *rows(
            scene.button(_("Join"), Do.JOIN, style=ButtonStyle.primary),
            scene.button(_("Leave"), Do.LEAVE),
            scene.button(
                _("Deal"), Do.DEAL, style=ButtonStyle.success if ready else ButtonStyle.secondary
            ),
        ),
        *rows(
            scene.button(_("Add computer"), Do.ADD_COMPUTER),
            scene.button(_("Options"), Do.OPTIONS),
        ),
    ]
    if mark := seating.terms_mark(table):
        asked = Text(face.setup.question(scene)), Text(_answers(scene))
        blocks += [Gap(), *asked, answer_buttons(scene, mark)]
    lengths = (scene.button(label, Do.PRESET, value) for value, label in presets.items())
    blocks += [Gap(), Text(summary(face, scene)), *rows(*lengths)]
    return Page(tuple(blocks), face.accent, pings=table.called)


def summary(face: AnyFace, scene: Scene[Any]) -> str:
    """The options, and how long a game with them will take."""
    parts = face.setup.summary(scene)
    extent, seconds = face.setup.length(scene)
    if scene.pace is Pace.RELAXED:
        parts.append(_("two days a move"))
        length = _("About {extent}").format(extent=extent)
    else:
        length = _("About {time} ({extent})").format(time=_duration(seconds), extent=extent)
    line = " · ".join(parts)
    return f"{line[0].upper()}{line[1:]}\n-# {length}"


def _duration(seconds: float) -> str:
    minutes = max(1, round(seconds / 60))
    if minutes >= 105:
        hours = round(minutes / 60)
        return ngettext("{count} hour", "{count} hours", hours).format(count=hours)
    minutes = minutes if minutes < 15 else 5 * round(minutes / 5)
    return ngettext("{count} minute", "{count} minutes", minutes).format(count=minutes)


def _labels() -> dict[Answer, str]:
    return {Answer.YES: _("Yes"), Answer.NO: _("No"), Answer.UNSURE: _("I don't know")}


def _answers(scene: Scene[Any]) -> str:
    said: dict[Answer | None, list[int]] = {}
    for seat, player in enumerate(scene.players):
        if player.presence is not Presence.COMPUTER:
            said.setdefault(player.answer, []).append(seat)
    silent = _("Yet to answer")
    return "-# " + " · ".join(
        f"{_labels()[answer] if answer else silent}: {scene.names(seats)}"
        for answer, seats in said.items()
    )


def answer_buttons(scene: Scene[Any], mark: str) -> Row:
    labels = _labels().items()
    return Row(tuple(scene.button(label, Do.TERMS, mark, answer) for answer, label in labels))
