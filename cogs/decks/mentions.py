"""Turning the codes that Discord types for mentions and emoji into what a card can hold."""

import asyncio
import re
from collections.abc import Sequence
from contextlib import suppress

import discord

from bot.decks.files.cards import BLANKS, MARKERS
from bot.decks.model import CUSTOM_EMOJI
from bot.discord_errors import REQUEST_ERRORS
from bot.i18n import _
from cogs.people import name_of

MOST_REQUESTS = 20
ASKING_SECONDS = 1.5
_MENTION = re.compile(r"<(@!?|@&|#)(\d{1,20})>", re.ASCII)


async def resolve(guild: discord.Guild | None, texts: Sequence[str]) -> list[str]:
    """The texts with a name for each mention.

    The server's own emoji stay. Any other, which the bot may not show, becomes its `:name:`.
    """
    coded = " ".join(text for text in texts if "<" in text)
    if not coded:
        return list(texts)
    users = (int(number) for kind, number in _MENTION.findall(coded) if kind in {"@", "@!"})
    members: dict[int, str] = {}
    emoji: set[int] = set()
    if guild:
        wanted = list(dict.fromkeys(users))[:MOST_REQUESTS]
        requests = [_fetch_name(guild, user_id, members) for user_id in wanted]
        if CUSTOM_EMOJI.search(coded):
            requests.append(_fetch_emoji(guild, emoji))
        if requests:  # Those that are late are left to finish: a request must not be cancelled.
            await asyncio.wait(map(asyncio.create_task, requests), timeout=ASKING_SECONDS)

    def name(found: re.Match[str]) -> str:
        text = BLANKS.sub(" ", _name(guild, members, found[1], int(found[2])))
        return MARKERS.sub(" ", text).strip()

    def shown(found: re.Match[str]) -> str:
        # Discord goes by the id, and underscores at the edge of a name would be taken for blanks.
        tidy = f":{'_'.join(filter(None, found[1].strip(':').split('_'))):x<2}:"
        is_ours = int(found[0].rpartition(":")[2][:-1]) in emoji
        return found[0].replace(found[1], tidy) if is_ours else tidy

    return [_MENTION.sub(name, CUSTOM_EMOJI.sub(shown, text)) for text in texts]


def _name(guild: discord.Guild | None, members: dict[int, str], kind: str, number: int) -> str:
    if kind == "#":
        channel = guild and guild.get_channel_or_thread(number)
        return f"#{channel.name}" if channel else _("a channel")
    if kind == "@&":
        role = guild and guild.get_role(number)
        return role.name if role else _("someone")
    return members.get(number) or _("someone")


async def _fetch_name(guild: discord.Guild, user_id: int, names: dict[int, str]) -> None:
    with suppress(*REQUEST_ERRORS):
        names[user_id] = name_of(await guild.fetch_member(user_id))


async def _fetch_emoji(guild: discord.Guild, ids: set[int]) -> None:
    with suppress(*REQUEST_ERRORS):
        ids.update(emoji.id for emoji in await guild.fetch_emojis())
