"""Recent games, and winning sentences."""

from collections.abc import Mapping
from datetime import datetime

from bot.decks.model import Prompt
from bot.i18n import _
from bot.messages.layout import Button, Layout, Text, rows
from bot.scores import highlights, rating
from bot.scores.highlights import Highlight
from bot.store import results
from bot.store.database import Database
from bot.store.results import Result
from bot.tables.table import Pace
from cogs.decks.sentences import poem, sentence
from cogs.scores.paging import ENTRIES, NEWEST, button_id, listing, no_games
from cogs.table import standings
from cogs.table.game_ui import AnyGameUI
from cogs.table.table_view import label

CODE_LENGTH = 6


def game_entry(ui: AnyGameUI, result: Result) -> str:
    when = int(datetime.fromisoformat(result.finished_at).timestamp())
    notes = ui.describe(result.params)
    notes += [_("two days a move")] * (result.pace == Pace.RELAXED)
    notes += [_("finished early")] * result.finished_early
    notes += [_("unrated")] * (not rating.ranks(result))
    return "\n".join(
        (
            f"**{ui.title}** · <t:{when}:R> · `#{result.game_id[:CODE_LENGTH]}`",
            standings.in_one_line(result),
            "-# " + " · ".join(notes),
        )
    )


async def history(
    database: Database, uis: Mapping[str, AnyGameUI], guild_id: int, before: int = NEWEST
) -> Layout:
    found = await results.before(database, guild_id, before, ENTRIES + 1)
    if found:
        entries = {number: game_entry(uis[each.game], each) for number, each in found.items()}
        return listing("history", _("### Recent games"), entries, before)
    if before != NEWEST:
        return await history(database, uis, guild_id)
    return Layout((Text(no_games()),))


def sentence_entry(won: Highlight) -> str:
    text = poem(won.answers) if won.prompt is None else sentence(Prompt(won.prompt), won.answers)
    return f"{text}\n-# {label(won.name, computer=won.user_id is None)} · `#{won.number}`"


async def best(
    database: Database, guild_id: int, before: int = NEWEST, *, adult: bool
) -> Layout | None:
    found = await highlights.before(database, guild_id, before, ENTRIES + 1, adult=adult)
    if found:
        entries = {won.number: sentence_entry(won) for won in found}
        lucky = Button(_("At random"), button_id("random"))
        return listing("best", _("### Winning sentences"), entries, before, lucky)
    return None if before == NEWEST else await best(database, guild_id, adult=adult)


async def at_random(database: Database, guild_id: int, *, adult: bool) -> Layout | None:
    for won in await highlights.any_one(database, guild_id, adult=adult):
        again = Button(_("Another"), button_id("random"))
        newest = Button(_("Newest"), button_id("best", NEWEST))
        return Layout((Text(sentence_entry(won)), *rows(again, newest)))
    return None
