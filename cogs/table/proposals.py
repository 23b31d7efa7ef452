"""The layouts of what takes agreement."""

from discord import ButtonStyle

from bot.i18n import _
from bot.messages.layout import Page, Row, Text
from bot.tables import proposals as motions
from bot.tables.table import AnyTable, Motion
from cogs.table.actions import Do
from cogs.table.game_ui import AnyFace
from cogs.table.table_view import Scene


def how_to_stop(table: AnyTable) -> Page:
    scene = Scene.of(table)
    text = _("**Finish now** makes the leader the winner. **Abandon** leaves no result.")
    buttons = (
        scene.button(_("Finish now"), Do.PROPOSE, motions.FINISH, style=ButtonStyle.primary),
        scene.button(_("Abandon"), Do.PROPOSE, motions.ABANDON, style=ButtonStyle.danger),
    )
    return Page((Text(text), Row(buttons)), plain=True)


def receipt(table: AnyTable, kind: str, target: int = 0) -> Page:
    """What the one who put a motion is told."""
    if table.ending or motions.find(table, kind, target) is None:
        return Page((Text(_("Done.")),), plain=True)
    text = _("I have asked the table. It takes {count} of you to agree.")
    return Page((Text(text.format(count=motions.needed(table))),), plain=True)


def question(face: AnyFace, table: AnyTable, motion: Motion) -> Page:
    scene = Scene.of(table)
    wording = {
        motions.FINISH: _("{name} wants to finish now, so that the leader wins."),
        motions.ABANDON: _("{name} wants to abandon the game, with no result."),
        motions.KICK: _("{name} wants to remove {target} from the game."),
    }.get(motion.kind) or face.motion(motion.kind)
    text = wording.format(name=scene.user(motion.backers[0]), target=scene.user(motion.target))
    count = _("-# {count} of the {needed} needed agree.").format(
        count=motions.support(table, motion), needed=motions.needed(table)
    )
    buttons = (
        scene.button(_("Agree"), Do.AGREE, motion.kind, motion.target, style=ButtonStyle.primary),
        scene.button(_("Object"), Do.OBJECT, motion.kind, motion.target),
    )
    return Page((Text(text), Text(count), Row(buttons)), plain=True)
