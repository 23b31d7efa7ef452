"""How a game ended."""

from discord import ButtonStyle

from bot.delivery.page import Block, Button, Page, Row, Text
from bot.host.table import Ending
from bot.i18n import _
from bot.rules.base import Level
from bot.store.results import PlayerResult, Result
from cogs.table.actions import Do, action_id
from cogs.table.face import AnyFace
from cogs.table.scene import label


def _name(result: Result, player: PlayerResult) -> str:
    level = Level(str(name)) if (name := result.params.get("level")) else None
    return label(player.name, computer=player.user_id is None, level=level)


def _rank(player: PlayerResult) -> tuple[bool, bool, int]:
    return not player.won, player.departure is not None, -player.total_points


def crown(face: AnyFace, result: Result) -> str:
    winners = [_name(result, player) for player in result.players if player.won]
    return "🏆 " + face.crown(", ".join(winners), len(winners))


def standings(face: AnyFace, result: Result) -> Page:
    ranks = sorted(map(_rank, result.players))
    blocks: list[Block] = [
        Text(_("## {title} · final standings").format(title=face.title)),
        Text(crown(face, result)),
    ]
    for player in sorted(result.players, key=_rank):
        place = ranks.index(_rank(player)) + 1
        line = f"{place}\\. {_name(result, player)} **{player.total_points}**"
        blocks.append(Text(f"{line} ({_('left')})" if player.departure else line))
    rematch = Button(_("Rematch"), action_id(result.game_id, Do.REMATCH), ButtonStyle.primary)
    return Page((*blocks, Row((rematch,))), face.accent)


def no_result(face: AnyFace, ending: Ending) -> str:
    match ending:
        case Ending.IDLE:
            text = _("{title} lay idle, so I have packed it away. There is no result.")
        case Ending.CHANNEL_GONE:
            text = _("{title} ended with no result: I can no longer reach its channel.")
        case _:
            text = _("{title} was stopped, with no result.")
    return text.format(title=f"**{face.title}**")
