"""The lobby's layout."""

from collections.abc import Sequence
from typing import Any

from discord import ButtonStyle

from bot.delivery.page import Block, Gap, Page, Row, Text
from bot.i18n import _
from cogs.table.actions import Do
from cogs.table.face import Face
from cogs.table.scene import Scene


def lobby(
    face: Face[Any, Any, Any], scene: Scene[Any], seats: range, called: Sequence[int]
) -> Page:
    names = [
        _("{name} (host)").format(name=scene.name(seat)) if seat == scene.host else scene.name(seat)
        for seat in range(len(scene.players))
    ]
    blocks: list[Block] = [
        Text(f"## {face.title}"),
        Text(face.pitch()),
        Text("-# " + " · ".join(face.summary(scene))),
        Gap(),
        Text(
            _("**At the table** ({count} of {most}): {names}").format(
                count=len(names), most=seats[-1], names=", ".join(names)
            )
        ),
    ]
    if called:
        mentions = " ".join(f"<@{user_id}>" for user_id in called)
        blocks.append(Text(_("{mentions}: a rematch is on offer.").format(mentions=mentions)))
    ready = len(names) >= seats[0]
    if ready:
        hint = _("Tap **Join** to play. The host begins with **Deal**.")
    else:
        hint = _("Tap **Join** to play. It takes {count} players.").format(count=seats[0])
    deal = ButtonStyle.success if ready else ButtonStyle.secondary
    blocks += [
        Text(hint),
        Row(
            (
                scene.button(_("Join"), Do.JOIN, style=ButtonStyle.primary),
                scene.button(_("Leave"), Do.LEAVE),
                scene.button(_("Deal"), Do.DEAL, style=deal),
            )
        ),
        Row((scene.button(_("Add computer"), Do.ADD_COMPUTER),)),
    ]
    return Page(tuple(blocks), face.accent, pings=tuple(called))
