"""`/scores remove` and `/scores forget-me`: asking for confirmation, and then erasing the data."""

from contextlib import suppress

import discord
from discord import ButtonStyle

from bot.backups import forgotten
from bot.daily import queries as daily_queries
from bot.daily_prompt import erasing as daily_prompts
from bot.daily_prompt import scores as prompt_scores
from bot.decks.removed import keys_to_strike
from bot.errors import GameOverError, RefusalError
from bot.i18n import _
from bot.scores import erasure, highlights, stored_careers
from bot.store import games as stored_games
from bot.store import results
from bot.store.errors import StoreError
from bot.tables import forgetting
from bot.tables.table import Person
from bot.text import escape_name
from bot.ui.layout import Button, Layout, Row, Text
from cogs.daily import playing as daily_hand
from cogs.moderation import removing
from cogs.people import name_of
from cogs.scores.lists import game_entry, sentence_entry
from cogs.scores.viewer import Viewer, button_id
from cogs.services import Services


def _confirmation(text: str, label: str, *action: object) -> Layout:
    buttons = (
        Button(label, button_id(*action), ButtonStyle.danger),
        Button(_("Cancel"), button_id("cancel")),
    )
    return Layout((Text(text), Text(_("-# This cannot be undone.")), Row(buttons)))


async def ask_sentence(viewer: Viewer, number: int) -> Layout:
    won = await highlights.find(viewer.database, viewer.readers, number)
    if won is None:
        raise RefusalError(_("No sentence here has that number. `/scores best` shows them."))
    question = _("Remove this sentence from the server? It cannot be played or written again.")
    text = f"{question}\n{sentence_entry(won)}"
    return _confirmation(text, _("Remove"), "strike", "sentence", f"{number}-{won.checksum}")


async def ask_game(viewer: Viewer, code: str) -> Layout:
    code = code.strip(" #`").lower()
    found = await results.find_by_code(viewer.database, viewer.guild_id, code) if code else []
    if len(found) != 1:
        raise RefusalError(
            _("I cannot find a game with that code. `/scores history` shows the codes.")
        )
    [result] = found
    text = _("Remove this game and its sentences? Ratings will be as if it was never played.")
    entry = game_entry(viewer.uis[result.game], result)
    return _confirmation(f"{text}\n{entry}", _("Remove"), "strike", "game", result.game_id)


async def ask_player(viewer: Viewer, user: discord.User) -> Layout:
    database, guild_id, name = viewer.database, viewer.guild_id, escape_name(name_of(user))
    played = [await stored_careers.load(database, guild_id, game, [user.id]) for game in viewer.uis]
    listed = await daily_queries.latest_on_server(database, guild_id, user.id, viewer.today)
    answered = await prompt_scores.find(database, guild_id, user.id)
    if not (
        any(played) or listed or answered or await highlights.has_any(database, guild_id, user.id)
    ):
        raise RefusalError(_("{name} has no scores here.").format(name=name))
    text = _("Remove **{name}** from all games and sentences here? The others' ratings may change.")
    return _confirmation(text.format(name=name), _("Remove"), "strike", "player", user.id)


def ask_everything() -> Layout:
    text = _("Delete **all** of this server's results, ratings and sentences?")
    return _confirmation(text, _("Reset scores"), "strike", "everything", 0)


async def _remove_sentence(services: Services, viewer: Viewer, which: str) -> list[str]:
    number, checksum = which.split("-")
    readers = viewer.readers._replace(adult=True)
    if (
        won := await highlights.find_again(viewer.database, readers, int(number), checksum)
    ) is None:
        return []
    keys = keys_to_strike(won.prompt, won.answers, won.written)
    await removing.strike(services, viewer.guild_id, keys)
    left = await removing.apply(services, viewer.guild_id)
    return left if won.written else [removing.cards_stay_text(), *left]


async def remove(services: Services, viewer: Viewer, what: str, which: str) -> list[str]:
    """Carry out a confirmed removal. Return lines that tell the user what was not removed.

    `what` is "sentence", "game", "player" or "everything", and `which` identifies the item.
    """
    totals, guild_id = services.tables.career_totals, viewer.guild_id
    match what:
        case "sentence":
            return await _remove_sentence(services, viewer, which)
        case "game":
            await erasure.remove_game(totals, guild_id, which)
        case "player":
            await daily_queries.unlist_player(services.database, guild_id, int(which))
            await prompt_scores.delete(services.database, guild_id, int(which))
            await erasure.remove_player(totals, guild_id, int(which))
        case "everything":
            await daily_queries.delete_server(services.database, guild_id)
            await prompt_scores.delete(services.database, guild_id)
            await erasure.reset(totals, guild_id)
    return []


def ask_forget() -> Layout:
    text = _(
        "If you tap **Forget me**:\n"
        "- You leave your games.\n"
        "- Your scores and sentences get a made-up name, on every server.\n"
        "- Your results at the daily games are deleted.\n"
        "- **For a day you cannot play**, laugh or challenge anyone.\n"
        "-# If you have been kicked, barred or limited, that stays. My backups have your name "
        "until they expire, usually in a week. I keep a code made from your Discord id for about "
        "a month, so that a backup cannot bring you back."
    )
    return _confirmation(text, _("Forget me"), "forget")


async def forget(services: Services, user_id: int) -> None:
    try:
        await erase(services, user_id, services.tables.now())
        # Recorded last, so that a backup with this record has no other data about the user.
        await forgotten.note(services.database, user_id, services.tables.now())
        await services.database.wipe_journal()
    except StoreError:
        raise RefusalError(
            _("My database failed before I was done. Tap **Forget me** again.")
        ) from None


async def erase(services: Services, user_id: int, asked_at: float) -> None:
    """Remove a user from all their games, and then erase or anonymise their stored data.

    Stored game results are anonymised last, because leaving can end a game and so store a new one.
    `rackbot restore` also calls this, without a connection to Discord.
    """
    tables, pseudonym = services.tables, erasure.Pseudonym.random()
    person = Person(user_id, name="", hash=services.holds.hash_of(user_id))
    await services.holds.note_forgotten(user_id, asked_at)
    for table in tables.of_player(user_id):
        with suppress(GameOverError):
            await tables.change(table.id, lambda t: forgetting.withdraw(t, person, pseudonym.name))
    await daily_hand.forget(services, user_id)
    await daily_prompts.forget(services.database, user_id, pseudonym)
    for game_id in await stored_games.mentioning(services.database, user_id):
        async with services.messages.forgetting(game_id, user_id):
            if game_id in tables.unreadable:
                await tables.drop_unreadable(game_id)
            elif game_id in tables.by_id and not tables.by_id[game_id].kind.in_server:
                await tables.drop(game_id)  # The user was its only human player.
            else:
                await tables.rewrite(game_id, lambda t: forgetting.forget(t, person, pseudonym))
    await erasure.forget(tables.career_totals, user_id, pseudonym)
