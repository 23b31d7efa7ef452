"""The daily prompt's part of `/scores daily`: a server's wins and streaks."""

from collections.abc import Container, Sequence

from bot.daily_prompt.scores import Score
from bot.i18n import _, ngettext
from bot.ui.layout import Text
from cogs.daily_prompt.buttons import title
from cogs.rankings import ROWS, listed_names, medal


def lines(
    scores: Sequence[Score], today: int, excused: Container[int], caller: int | None
) -> list[Text]:
    """Build the leaderboard: the top rows by wins and then by streak, plus the user `caller`'s row.

    Missing a day in `excused` does not break a streak.
    """
    if not scores:
        return [Text(f"### {title()}"), Text(_("Nobody has played here. Try `/rackare daily`."))]
    ranked = sorted(scores, key=lambda x: (-x.wins, -x.streak_on(today, excused), x.name))
    shown = [each for row, each in enumerate(ranked) if row < ROWS or each.user_id == caller]
    names = listed_names({each.user_id: each.name for each in shown}, caller)
    rows = [f"### {title()}"]
    for score in shown:
        place = 1 + sum(other.wins > score.wins for other in scores)
        wins = ngettext("**{count}** win", "**{count}** wins", score.wins).format(count=score.wins)
        parts = names[score.user_id], wins, f"🔥 {score.streak_on(today, excused)}"
        rows.append(f"{medal(place, earned=score.wins > 0)} {' · '.join(parts)}")
    if others := len(scores) - len(shown):
        rows.append(_("-# And {count} more.").format(count=others))
    return list(map(Text, rows))
