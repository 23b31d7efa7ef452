"""`/scores remove`: saying what would go, and striking it once that is confirmed."""

import discord
from discord import ButtonStyle

from bot.errors import RefusalError
from bot.i18n import _
from bot.messages.layout import Button, Layout, Row, Text
from bot.scores import careers, erasure, highlights
from bot.store import results
from bot.text import escape
from cogs.error_handler import name_of
from cogs.scores.lists import game_entry, sentence_entry
from cogs.scores.paging import button_id
from cogs.services import Services


def confirmation(text: str, label: str, *action: object) -> Layout:
    buttons = (
        Button(label, button_id(*action), ButtonStyle.danger),
        Button(_("Cancel"), button_id("cancel")),
    )
    return Layout((Text(text), Text(_("-# This cannot be undone.")), Row(buttons)))


async def ask_sentence(services: Services, guild_id: int, number: int, *, adult: bool) -> Layout:
    won = await highlights.find(services.database, guild_id, number)
    if won is None or (won.adult and not adult):
        raise RefusalError(_("No sentence here has that number. `/scores best` shows them."))
    text = _("Remove this sentence?") + f"\n{sentence_entry(won)}"
    return confirmation(text, _("Remove"), "strike", "sentence", f"{number}-{won.mark}")


async def ask_game(services: Services, guild_id: int, code: str) -> Layout:
    code = code.strip(" #`").lower()
    found = await results.find_by_code(services.database, guild_id, code) if code else []
    if len(found) != 1:
        raise RefusalError(_("That is no one game's code. `/scores history` shows them."))
    [result] = found
    text = _("Remove this game and its sentences? Ratings will be as if it was never played.")
    entry = game_entry(services.uis[result.game], result)
    return confirmation(f"{text}\n{entry}", _("Remove"), "strike", "game", result.game_id)


async def ask_player(services: Services, guild_id: int, user: discord.User) -> Layout:
    database, name = services.database, escape(name_of(user))
    played = [await careers.load(database, guild_id, game, [user.id]) for game in services.uis]
    if not (any(played) or await highlights.has_any(database, guild_id, user.id)):
        raise RefusalError(_("{name} has no scores here.").format(name=name))
    text = _("Remove **{name}** from all games and sentences here? The others are rated afresh.")
    return confirmation(text.format(name=name), _("Remove"), "strike", "player", user.id)


def ask_everything() -> Layout:
    text = _("Delete **all** of this server's results, ratings and sentences?")
    return confirmation(text, _("Reset scores"), "strike", "everything", 0)


async def remove(services: Services, guild_id: int, what: str, which: str) -> None:
    totals = services.tables.career_totals
    match what:
        case "sentence":
            number, mark = which.split("-")
            won = await highlights.find(services.database, guild_id, int(number))
            if won and won.mark == mark:
                await erasure.remove_sentence(totals, guild_id, won.number)
        case "game":
            await erasure.remove_game(totals, guild_id, which)
        case "player":
            await erasure.remove_player(totals, guild_id, int(which))
        case "everything":
            await erasure.reset(totals, guild_id)
