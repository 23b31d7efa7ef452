"""How a game ended."""

from discord import ButtonStyle

from bot.delivery.page import Block, Button, Page, Row, Text
from bot.host.table import Ending
from bot.i18n import _
from bot.rules.base import Level
from bot.scores.career import placing
from bot.store.results import PlayerResult, Result
from cogs.table.actions import Do, action_id
from cogs.table.face import AnyFace
from cogs.table.scene import label


def _name(result: Result, player: PlayerResult) -> str:
    level = Level(str(name)) if (name := result.params.get("level")) else None
    return label(player.name, computer=player.user_id is None, level=level)


def _score(result: Result, player: PlayerResult) -> str:
    score, left = f"{_name(result, player)} **{player.total_points}**", _("left")
    return f"{score} ({left})" if player.departure else score


def crown(face: AnyFace, result: Result) -> str:
    winners = [_name(result, player) for player in result.players if player.won]
    return "🏆 " + face.crown(", ".join(winners), len(winners)) if winners else ""


def in_one_line(result: Result) -> str:
    players = sorted(result.players, key=placing)
    return " · ".join("🏆 " * player.won + _score(result, player) for player in players)


def standings(face: AnyFace, result: Result) -> Page:
    places = sorted(map(placing, result.players))
    blocks: list[Block] = [
        Text(_("## {title} · final standings").format(title=face.title)),
        Text(crown(face, result)),
    ]
    for player in sorted(result.players, key=placing):
        line = f"{places.index(placing(player)) + 1}\\. {_score(result, player)}"
        if player.ratings:
            before, after = player.ratings
            rating = _("rating {rating} ({change})")
            line += " · " + rating.format(rating=after, change=f"{after - before:+}")
        blocks.append(Text(line))
    if not result.rated and sum(bool(player.user_id) for player in result.players) > 1:
        blocks.append(Text(_("-# Unrated: a short game, or with hints, or finished early.")))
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
