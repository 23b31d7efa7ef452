"""One player's record."""

from collections.abc import Mapping

from bot.games.types import Level
from bot.i18n import _
from bot.messages.layout import Block, Gap, Page, Text
from bot.scores import careers
from bot.scores.career import Career, Record
from bot.store.database import Database
from bot.text import escape
from cogs.scores.leaderboard import won
from cogs.scores.paging import no_games
from cogs.table.game_ui import AnyFace
from cogs.table.table_view import LEVEL_NAMES


def _against(whom: str, record: Record) -> str:
    text = _("Against {whom}: {won} won, {drawn} drawn, {lost} lost")
    return text.format(whom=whom, **record._asdict())


def _lines(face: AnyFace, career: Career, caller: int) -> list[str]:
    rating = f"**{round(career.skill.rating)}**" if career.skill else _("unrated")
    lines = [
        f"**{face.title}** · {rating} · {won(career.wins, career.games)}",
        _("Wins in a row: {now} now, {best} at best").format(
            now=career.streak, best=career.best_streak
        ),
        *(f"{name}: {career.stats.get(stat, 0)}" for stat, name in face.statistics().items()),
    ]
    if caller in career.people:
        lines.append(_against(_("you"), career.people[caller]))
    levels = (level for level in Level if level in career.levels)
    return lines + [_against(f"🤖 {_(LEVEL_NAMES[x])}", career.levels[x]) for x in levels]


async def player(
    database: Database,
    faces: Mapping[str, AnyFace],
    guild_id: int,
    user_id: int,
    name: str,
    caller: int,
) -> Page:
    blocks: list[Block] = []
    for game, face in faces.items():
        for career in (await careers.load(database, guild_id, game, [user_id])).values():
            blocks += [Gap(), *map(Text, _lines(face, career, caller))]
    nothing = Text(no_games())
    return Page((Text(f"### {escape(name)}"), *(blocks or [nothing])))
