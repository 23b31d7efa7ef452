"""The layout of `/scores player`: one player's ratings, wins and statistics."""

from bot.games.types import Level
from bot.i18n import _
from bot.scores import seasons, stored_careers
from bot.scores.career import Career, Record
from bot.store.results import NO_GUILD
from bot.text import escape_name
from bot.ui.layout import Block, Gap, Layout, Row, Text
from cogs.daily.layouts import streaks_of
from cogs.game_ui.base import AnyGameUI
from cogs.game_ui.table_view import LEVEL_NAMES
from cogs.scores.leaderboard import won
from cogs.scores.viewer import Viewer, share_button
from cogs.seasons import trophy_line


def _against(whom: str, record: Record) -> str:
    text = _("Against {whom}: {won} won, {drawn} tied, {lost} lost")
    return text.format(whom=whom, **record._asdict())


def _lines(ui: AnyGameUI, career: Career, caller: int | None) -> list[str]:
    rating = _("unrated")
    if career.skill:
        rating = _("rating **{rating}**").format(rating=round(career.skill.rating))
    lines = [
        f"**{ui.title}** · {rating} · {won(career.wins, career.games)}",
        _("Wins in a row: {now} now, {best} at best").format(
            now=career.streak, best=career.best_streak
        ),
        *(f"{_(name)}: {career.stats.get(stat, 0)}" for stat, name in ui.statistics.items()),
    ]
    if caller and caller in career.people:
        lines.append(_against(_("you"), career.people[caller]))
    levels = (level for level in Level if level in career.levels)
    return lines + [_against(f"🤖 {_(LEVEL_NAMES[x])}", career.levels[x]) for x in levels]


async def _trophies(viewer: Viewer, game: str, user_id: int) -> Text:
    if viewer.guild_id == NO_GUILD:  # Games in DMs have no champions.
        return Text("")
    months = await seasons.trophies(viewer.database, viewer.guild_id, game, user_id, viewer.month)
    return trophy_line(months)


async def player_record(viewer: Viewer, user_id: int, name: str | None = None) -> Layout:
    """Return a player's statistics page. Its title is `name`, or else their stored name."""
    blocks: list[Block] = []
    for game, ui in viewer.uis.items():
        if found := await stored_careers.load(viewer.database, viewer.guild_id, game, [user_id]):
            record, *details = map(Text, _lines(ui, found[user_id], viewer.user_id))
            blocks += [Gap(), record, await _trophies(viewer, game, user_id), *details]
            name = name or found[user_id].name
    listed_as, streaks = await streaks_of(
        *(viewer.database, viewer.guild_id, user_id, viewer.today, viewer.calendar),
        is_own=user_id == viewer.user_id,
    )
    can_share = (blocks or listed_as) and viewer.guild_id != NO_GUILD
    blocks += streaks
    if can_share:
        blocks.append(Row((share_button("player", user_id),)))
    title = Text(f"### {escape_name(name)}" if (name := name or listed_as) else "")
    if user_id == viewer.user_id:
        nothing = _("You have not finished a game here yet. `/help` shows how to start one.")
    else:
        nothing = _("This player has not finished a game here yet.")
    return Layout((title, *(blocks or [Text(nothing)])))
