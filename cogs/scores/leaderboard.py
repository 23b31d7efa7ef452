"""The layouts of a server's leaderboards: a game's monthly and all-time, and the daily hand's."""

import math
from collections.abc import Sequence

from bot.daily import queries as daily_queries
from bot.daily_prompt import scores as prompt_scores
from bot.days import month_before
from bot.errors import RefusalError
from bot.i18n import N_, _, ngettext
from bot.scores import rating, stored_careers
from bot.scores.stored_careers import Leader
from bot.ui.layout import Block, Button, Gap, Layout, Text, rows
from cogs.daily import layouts as daily_layouts
from cogs.daily_prompt import leaderboard as prompt_leaderboard
from cogs.daily_prompt.buttons import open_button
from cogs.game_ui.base import AnyGameUI
from cogs.rankings import ROWS, listed_names, medal
from cogs.scores.viewer import DAYS_AGO, Viewer, button_id, share_button
from cogs.seasons import month_and_year

THIS_MONTH, LAST_MONTH, ALL_TIME = "month", "last-month", "all"
PERIODS = {THIS_MONTH: N_("This month"), LAST_MONTH: N_("Last month"), ALL_TIME: N_("All time")}


def won(wins: int, games: int) -> str:
    text = ngettext("won {wins} of {games} game", "won {wins} of {games} games", games)
    return text.format(wins=wins, games=games)


def _line(leader: Leader, name: str, *, monthly: bool) -> Text:
    record = won(leader.wins, leader.games)
    place = medal(leader.place, earned=bool(leader.wins) or not monthly)
    if monthly:
        return Text(f"{place} {name} · {record}")
    if leader.rating is None:
        return Text(_("{name} · unrated · {record}").format(name=name, record=record))
    return Text(f"{place} {name} · **{round(leader.rating)}** · {record}")


def _lines(leaders: Sequence[Leader], shown: range, caller: int | None, period: str) -> list[Block]:
    monthly = period != ALL_TIME
    names = listed_names({leader.user_id: leader.name for leader in leaders}, caller)
    lines = {each: _line(each, names[each.user_id], monthly=monthly) for each in leaders}
    blocks: list[Block] = [line for leader, line in lines.items() if leader.row in shown]
    own = next((leader for leader in leaders if leader.user_id == caller), None)
    if own is None:
        return [
            *blocks,
            Text(_("-# You are not on it yet.") if caller and period != LAST_MONTH else ""),
        ]
    return blocks if own.row in shown else [*blocks, Gap(), lines[own]]


def _about_ratings() -> list[Text]:
    meaning = _("-# The number is a rating. It starts at {first}, and rises when you beat others.")
    listed = _("-# After {days} days with no game, you are left out.")
    return [
        Text(meaning.format(first=rating.FIRST_RATING)),
        Text(listed.format(days=stored_careers.LISTED_DAYS)),
    ]


async def leaderboard(viewer: Viewer, game: str, period: str, page: int = 1) -> Layout:
    """Return one page of a game's leaderboard. `period` is a key of `PERIODS`."""
    uis, caller = viewer.uis, viewer.user_id
    shown = range((page - 1) * ROWS + 1, page * ROWS + 1)
    month = {THIS_MONTH: viewer.month, LAST_MONTH: month_before(viewer.month)}.get(period)
    since = "" if month else stored_careers.listed_since(viewer.now)
    leaders = await stored_careers.leaders(
        viewer.database, viewer.guild_id, game, shown, caller or 0, month=month, since=since
    )
    if page > 1 and not any(leader.row in shown for leader in leaders):
        return await leaderboard(viewer, game, period)
    title = _("### {title} · this month") if month else _("### {title} · all time")
    nobody = _("Nobody yet. Finish a game from `/{game} start` to get on it.").format(game=game)
    if month and period == LAST_MONTH:
        title, nobody = "### {title} · " + month_and_year(month), _("Nobody played that month.")
    blocks: list[Block] = [Text(title.format(title=uis[game].title))]
    blocks += _lines(leaders, shown, caller, period) if leaders else [Text(nobody)]
    if not month:
        blocks += _about_ratings()

    def button(label: str, game: str, period: str, page: int, *, enabled: bool = True) -> Button:
        return Button(label, button_id("leaders", game, period, page), enabled=enabled)

    pages = math.ceil(leaders[0].row_count / ROWS) if leaders else 1
    if pages > 1:
        blocks.append(Text(_("-# Page {page} of {pages}").format(page=page, pages=pages)))
        blocks += rows(
            button(_("Previous"), game, period, page - 1, enabled=page > 1),
            button(_("Next"), game, period, page + 1, enabled=page < pages),
        )
    periods = (button(_(name), game, each, 1) for each, name in PERIODS.items() if each != period)
    games = (button(ui.title, name, period, 1) for name, ui in uis.items() if name != game)
    daily = [Button(_("Daily"), button_id(DAYS_AGO, 0))] if uis[game].game.solitaire else []
    share = [share_button("leaders", game, period, page)] if leaders else []
    return Layout((*blocks, *rows(*periods), *rows(*games, *daily, *share)), uis[game].accent)


async def daily_leaderboard(viewer: Viewer, ui: AnyGameUI, day: int) -> Layout:
    """Return a server's daily hand leaderboard for today or yesterday.

    It has a button that switches to the other day. Today's also lists the daily prompt's scores.
    """
    if day < viewer.today - 1:
        raise RefusalError(_("That is too old to share. Run `/scores` again."))
    listed = await daily_queries.of_server(viewer.database, viewer.guild_id, day)
    blocks = daily_layouts.server_leaderboard(ui, day, listed, viewer.user_id)
    scores: list[prompt_scores.Score] = []
    games = [daily_layouts.play_button()]
    if day == viewer.today:
        earlier = await daily_queries.of_server(viewer.database, viewer.guild_id, day - 1)
        blocks.append(daily_layouts.yet_to_play(earlier, listed))
        scores = await prompt_scores.of_server(viewer.database, viewer.guild_id)
        excused = viewer.calendar.excused
        blocks += [Gap(), *prompt_leaderboard.lines(scores, day, excused, viewer.user_id)]
        games.append(open_button())
        other = Button(_("Yesterday"), button_id(DAYS_AGO, 1))
    else:
        other = Button(_("Today"), button_id(DAYS_AGO, 0))
    share = [share_button("day", day)] if listed or scores else []
    return Layout((*blocks, *rows(*games), *rows(other, *share)), ui.accent)
