"""Replacing Discord's codes for mentions and emoji, such as `<@123>`, with text for a card."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

import discord

from bot.decks.files import cards
from bot.decks.model import CUSTOM_EMOJI, Prompt, text_of
from bot.i18n import _
from bot.text import visible
from cogs.people import name_of
from cogs.server_rules.channels import in_time, surely_sees

MOST_REQUESTS = 20
_MENTION = re.compile(r"<(@!?|@&|#)(\d{1,20})>", re.ASCII)


@dataclass
class Codes:
    """The data needed to resolve the mention and emoji codes in one member's texts."""

    author: discord.Member
    names: dict[int, str] = field(default_factory=dict)
    own_emoji: set[int] = field(default_factory=set)

    def resolved(self, text: str) -> str:
        """Return the text with a name for each mention, and `:name:` for another server's emoji."""
        if "<" not in text:
            return text
        text = _MENTION.sub(self._name, visible(text))
        # Repeat, because replacing one emoji code can form a new code with the text around it.
        while (plainer := CUSTOM_EMOJI.sub(self._emoji, text)) != text:
            text = plainer
        return text

    def resolved_card(self, card: Prompt | str) -> Prompt | str:
        """Return the card with its mentions and emoji resolved.

        Call this after cleaning the card, because cleaning can form a new code.
        """
        text = self.resolved(text_of(card))
        if text == text_of(card):
            return card
        return cards.reworded(card, text, is_prompt=isinstance(card, Prompt))

    def _name(self, found: re.Match[str]) -> str:
        guild, number = self.author.guild, int(found[2])
        if found[1] == "#":
            channel = guild.get_channel_or_thread(number)
            is_seen = channel and surely_sees(self.author, channel)
            name = f"#{channel.name}" if channel and is_seen else _("a channel")
        elif found[1] == "@&":
            name = role.name if (role := guild.get_role(number)) else _("someone")
        else:
            name = self.names.get(number) or _("someone")
        return visible(cards.MARKERS.sub(" ", cards.BLANKS.sub(" ", name))).strip()

    def _emoji(self, found: re.Match[str]) -> str:
        # Underscores at the ends of the name would be read as blanks. Discord only uses the id.
        tidy = f":{'_'.join(filter(None, found[1].strip(':').split('_'))):x<2}:"
        is_ours = int(found[0].rpartition(":")[2][:-1]) in self.own_emoji
        return found[0].replace(found[1], tidy) if is_ours else tidy


async def look_up(author: discord.abc.User, texts: Sequence[str]) -> Codes:
    """Fetch what is needed to resolve `texts`: mentioned members' names, and the server's emoji."""
    assert isinstance(author, discord.Member)
    codes, guild = Codes(author), author.guild

    async def fetch_name(user_id: int) -> None:
        codes.names[user_id] = name_of(await guild.fetch_member(user_id))

    async def fetch_emoji() -> None:
        codes.own_emoji.update(emoji.id for emoji in await guild.fetch_emojis())

    coded = " ".join(text for text in texts if "<" in text)
    users = (int(number) for kind, number in _MENTION.findall(coded) if kind in {"@", "@!"})
    requests = [fetch_name(user_id) for user_id in list(dict.fromkeys(users))[:MOST_REQUESTS]]
    if CUSTOM_EMOJI.search(coded):
        requests.append(fetch_emoji())
    await in_time(requests)
    return codes
