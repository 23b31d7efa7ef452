"""The texts that name a month's leaders, its champions, and the months that a player has won."""

from collections.abc import Iterable, Mapping, Sequence

from bot.days import first_date_of
from bot.i18n import _, ngettext, worded_date
from bot.scores.seasons import Leaders
from bot.text import escape_name
from bot.ui.layout import Text
from cogs.game_ui.base import AnyGameUI
from cogs.rankings import and_more

TROPHIES_LISTED = 12


def month_and_year(month: str) -> str:
    return worded_date(first_date_of(month), "LLLL y")


def _month_name(month: str) -> str:
    return worded_date(first_date_of(month), "LLLL")


def month_so_far(leaders: Leaders | None) -> Text:
    if leaders is None:
        return Text("")
    wins = [f"{escape_name(each.name)} **{each.wins}**" for each in leaders.named]
    text, month = _("-# Wins in {month} so far: {names}"), _month_name(leaders.month)
    return Text(text.format(month=month, names=and_more(wins, leaders.more)))


def champion_lines(uis: Mapping[str, AnyGameUI], champions: Iterable[Leaders]) -> list[Text]:
    return [_champion_line(uis[each.game], each) for each in champions if each.game in uis]


def _champion_line(ui: AnyGameUI, champions: Leaders) -> Text:
    text = ngettext(
        "🏆 {month}'s champion at {title} is {names}, with {wins}.",
        "🏆 {month}'s champions at {title} are {names}, with {wins} each.",
        len(champions.named),
    )
    count, month = champions.named[0].wins, _month_name(champions.month)
    wins = ngettext("{count} win", "{count} wins", count).format(count=count)
    names = and_more([f"**{escape_name(each.name)}**" for each in champions.named], champions.more)
    return Text(text.format(month=month, title=ui.title, names=names, wins=wins))


def trophy_line(months: Sequence[str]) -> Text:
    listed = [month_and_year(month) for month in months[:TROPHIES_LISTED]]
    text = _("🏆 Champion of {months}").format(months=and_more(listed, len(months) - len(listed)))
    return Text(text if months else "")
