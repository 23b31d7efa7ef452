"""The leaderboards."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence

from bot.i18n import _, ngettext
from bot.scores import stored_careers
from bot.scores.stored_careers import Leader
from bot.text import escape_name, folded
from bot.ui.layout import Block, Button, Gap, Layout, Text, rows
from cogs.scores.viewer import DAYS_AGO, Viewer, button_id, share_button

ROWS = 10
MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def won(wins: int, games: int) -> str:
    text = ngettext("won {wins} of {games} game", "won {wins} of {games} games", games)
    return text.format(wins=wins, games=games)


def medal(place: int, *, earned: bool = True) -> str:
    return MEDALS[place] if earned and place in MEDALS else f"{place}\\."


def listed_names(names: Mapping[int, str], caller: int | None) -> dict[int, str]:
    """Each user's name in a list. If two have the same, a mention follows, which pings nobody."""
    counts = Counter(map(folded, names.values()))

    def listed(user_id: int, name: str) -> str:
        if user_id == caller:
            return _("**{name}** (you)").format(name=escape_name(name))
        return escape_name(name) + f" (<@{user_id}>)" * (user_id > 0 and counts[folded(name)] > 1)

    return {user_id: listed(user_id, name) for user_id, name in names.items()}


def _line(leader: Leader, name: str, *, monthly: bool) -> Text:
    record = won(leader.wins, leader.games)
    place = medal(leader.place, earned=bool(leader.wins) or not monthly)
    if monthly:
        return Text(f"{place} {name} · {record}")
    if leader.rating is None:
        return Text(_("{name} · unrated · {record}").format(name=name, record=record))
    return Text(f"{place} {name} · **{round(leader.rating)}** · {record}")


def _lines(
    leaders: Sequence[Leader], shown: range, caller: int | None, *, monthly: bool
) -> list[Block]:
    names = listed_names({leader.user_id: leader.name for leader in leaders}, caller)
    lines = {each: _line(each, names[each.user_id], monthly=monthly) for each in leaders}
    blocks: list[Block] = [line for leader, line in lines.items() if leader.row in shown]
    own = next((leader for leader in leaders if leader.user_id == caller), None)
    if own is None:
        return [*blocks, Text(_("-# You are not on it yet.") if caller else "")]
    return blocks if own.row in shown else [*blocks, Gap(), lines[own]]


async def leaderboard(viewer: Viewer, game: str, month: str | None, page: int = 1) -> Layout:
    """One page of the leaderboard of `month`, or with None, of all time."""
    uis, caller = viewer.uis, viewer.user_id
    shown = range((page - 1) * ROWS + 1, page * ROWS + 1)
    leaders = await stored_careers.leaders(
        viewer.database, viewer.guild_id, game, month, shown, caller or 0
    )
    if page > 1 and not any(leader.row in shown for leader in leaders):
        return await leaderboard(viewer, game, month)
    title = _("### {title} · this month") if month else _("### {title} · all time")
    blocks: list[Block] = [Text(title.format(title=uis[game].title))]
    if leaders:
        blocks += _lines(leaders, shown, caller, monthly=bool(month))
    else:
        text = _("Nobody yet. Finish a game from `/{game} start` to get on it.")
        blocks.append(Text(text.format(game=game)))

    def button(label: str, game: str, period: str, page: int, *, enabled: bool = True) -> Button:
        return Button(label, button_id("leaders", game, period, page), enabled=enabled)

    period = "month" if month else "all"
    pages = math.ceil(leaders[0].row_count / ROWS) if leaders else 1
    if pages > 1:
        blocks.append(Text(_("-# Page {page} of {pages}").format(page=page, pages=pages)))
        blocks += rows(
            button(_("Previous"), game, period, page - 1, enabled=page > 1),
            button(_("Next"), game, period, page + 1, enabled=page < pages),
        )
    other = (_("All time"), game, "all") if month else (_("This month"), game, "month")
    games = (button(ui.title, name, period, 1) for name, ui in uis.items() if name != game)
    daily = [Button(_("Daily"), button_id(DAYS_AGO, 0))] * bool(uis[game].daily_help)
    share = [share_button("leaders", game, period, page)] * bool(leaders)
    return Layout((*blocks, *rows(button(*other, 1), *games, *daily, *share)), uis[game].accent)
