"""Layouts for the daily hand: a player's result, the line they can share, and leaderboards."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.daily import queries
from bot.daily.queries import DailyResult
from bot.days import Calendar, date_of
from bot.i18n import _, ngettext
from bot.store.database import Database
from bot.text import escape_name, time_of_day
from bot.ui.layout import Block, Button, Gap, Layout, Row, Text
from cogs.game_ui.base import AnyGameUI
from cogs.rankings import ROWS, listed_names, medal, some_names

PREFIX = "daily:"
PLAY, FINISH, SHARE = "play", "finish", "share"

Listed = Sequence[tuple[str, DailyResult]]
"""A leaderboard's `(name, result)` rows, best first."""


def play_button(style: ButtonStyle = ButtonStyle.primary) -> Button:
    return Button(_("Play today's hand"), PREFIX + PLAY, style)


def finish_button(day: int) -> Button:
    label = _("Finish the hand of {date}").format(date=date_of(day))
    return Button(label, f"{PREFIX}{FINISH}:{day}")


def _title(ui: AnyGameUI, day: int) -> str:
    return _("Daily {title} · {date}").format(title=ui.title, date=date_of(day))


def _turns(result: DailyResult) -> str:
    text = ngettext("**{count}** turn", "**{count}** turns", result.turns)
    return text.format(count=result.turns)


def _against_par(result: DailyResult) -> str:
    over = result.turns - result.par
    text = _("{count} more than the computer") if over > 0 else _("{count} fewer than the computer")
    return (
        _turns(result)
        + ", "
        + (text.format(count=abs(over)) if over else _("the same as the computer"))
    )


def streak_text(days: int) -> str:
    return "🔥 " + ngettext("{count} day in a row", "{count} days in a row", days).format(
        count=days
    )


def _par(par: int) -> Text:
    return Text(_("-# The computer took {par} turns.").format(par=par))


def _lines(listed: Listed, caller: int | None) -> list[Block]:
    """Return the top rows of a server's leaderboard, plus the row of the user `caller`."""
    lines: list[Block] = []
    names = listed_names({result.user_id: name for name, result in listed}, caller)
    for row, (_name, result) in enumerate(listed):
        if row >= ROWS and result.user_id != caller:
            continue
        place = 1 + sum(other.turns < result.turns for _other, other in listed)
        parts = (names[result.user_id], _turns(result), f"🔥 {result.streak}")
        lines.append(Text(medal(place) + " " + " · ".join(parts)))
    if others := len(listed) - len(lines):
        lines.append(Text(_("-# And {count} more.").format(count=others)))
    return lines


async def ending(
    database: Database,
    ui: AnyGameUI,
    result: DailyResult,
    guild_id: int | None,
    next_at: float | None,
    highlights: Sequence[Block],
    buttons: Sequence[Button],
) -> Layout:
    """Return the layout shown after a player's daily hand, with the server's leaderboard.

    `next_at` is when the server's next hand starts, or None if the result is not for today.
    """
    streak = streak_text(result.streak)
    if result.best_streak > result.streak:
        streak += _(" (your best is {count})").format(count=result.best_streak)
    blocks: list[Block] = [
        Text(f"### {_title(ui, result.day)}"),
        Text(f"🏁 {_against_par(result)}"),
        Text(streak),
        _par(result.par),
        *highlights,
        Gap(),
    ]
    if guild_id is None:
        text = _("To get on a server's list, use `/{game} daily` there and tap **Share**.")
        blocks.append(Text(text.format(game=ui.game.name)))
    else:
        listed = await queries.of_server(database, guild_id, result.day)
        blocks += [Text(_("**On this server**") if listed else ""), *_lines(listed, result.user_id)]
        if all(each.user_id != result.user_id for _name, each in listed):
            blocks.append(Text(_("**Share** puts you on this server's list.")))
    share = Button(_("Share"), f"{PREFIX}{SHARE}:{result.day}", ButtonStyle.primary)
    if next_at is None:
        return Layout((*blocks, Row((*buttons, share)), Row((play_button(),))), ui.accent)
    next_hand = _("-# The next hand comes at {time}.").format(time=time_of_day(next_at))
    return Layout((*blocks, Text(next_hand), Row((*buttons, share))), ui.accent)


def shared(ui: AnyGameUI, name: str, result: DailyResult) -> Layout:
    """Return the public message for **Share**. It shows only the score, and reveals no cards."""
    text = f"{_title(ui, result.day)} · {escape_name(name)}: {_against_par(result)}"
    streak = f" · {streak_text(result.streak)}" if result.streak > 1 else ""
    return Layout((Text(text + streak), Row((play_button(ButtonStyle.secondary),))), plain=True)


def server_leaderboard(ui: AnyGameUI, day: int, listed: Listed, caller: int | None) -> list[Block]:
    """Return the blocks of a server's daily hand leaderboard for one day."""
    below = _par(listed[0][1].par) if listed else Text(_("Nobody has finished it here."))
    return [Text(f"### {_title(ui, day)}"), *_lines(listed, caller), below]


def yesterdays_best(ui: AnyGameUI, listed: Listed) -> list[Block]:
    """Return yesterday's winners and a button for today's hand, for the bot's daily post."""
    lines = [_("**Daily {title}**").format(title=ui.title)]
    if listed:
        best = [name for name, result in listed if result.turns == listed[0][1].turns]
        text = _("Yesterday's best: {names} · {turns}")
        lines.append(text.format(names=some_names(best), turns=_against_par(listed[0][1])))
    return [*map(Text, lines), Row((play_button(ButtonStyle.secondary),))]


def yet_to_play(yesterday: Listed, today: Listed) -> Text:
    """Return a line naming who finished yesterday's hand but not today's, longest streak first."""
    done = {result.user_id for _name, result in today}
    waiting = [each for each in yesterday if each[1].user_id not in done]
    waiting.sort(key=lambda each: -each[1].streak)
    names = " · ".join(f"{escape_name(name)} 🔥 {result.streak}" for name, result in waiting[:ROWS])
    return Text(
        _("Played yesterday, but not yet today: {names}").format(names=names) if names else ""
    )


async def streaks_of(
    database: Database, guild_id: int, user_id: int, today: int, calendar: Calendar, *, is_own: bool
) -> tuple[str | None, list[Block]]:
    """Return a player's name on the server's daily leaderboard (or None), and a line on streaks.

    The line has their current and best runs of days played. If `is_own` (they are the viewer), it
    comes from their latest result anywhere, and otherwise from this server's leaderboard.
    """
    listed = await queries.latest_on_server(database, guild_id, user_id, today)
    name, result = listed or (None, None)
    if is_own:
        # Further east, the date can be up to two days ahead.
        result = await queries.latest(database, user_id, today + 2)
    if result is None:
        return name, []
    text = _("**Daily hand** · days in a row: {now} now, {best} at best")
    streak = result.streak_on(today, calendar.excused)
    return name, [Gap(), Text(text.format(now=streak, best=result.best_streak))]
