"""Whether a server allows written cards and penalties, and who is barred from writing them.

Discord's channel permissions are checked separately, in `cogs/server_rules`.
"""

from collections.abc import Collection
from enum import Enum, auto

from bot.i18n import _
from bot.moderation.holds import Holds
from bot.store.servers import ServerSettings
from bot.tables.table import AnyTable, Person
from bot.text import countdown


class WritingSetting(Enum):
    """Whether a server's players may write cards and propose penalties."""

    ON = auto()
    OFF = auto()
    """An admin has forbidden players to type their own cards, or a penalty for a game."""
    OFF_FOR_AUTOMOD = auto()
    """Off by default, because the server uses AutoMod and the bot's posts would bypass it."""


def has_automod(guild_features: Collection[str]) -> bool:
    return "AUTO_MODERATION" in guild_features


def writing_setting(settings: ServerSettings, guild_features: Collection[str]) -> WritingSetting:
    """Return whether written cards are allowed: as an admin chose, or else only without AutoMod.

    AutoMod does not check the bot's posts, and the bot can neither read its rules nor test a text.
    """
    if settings.write_ins is not None:
        return WritingSetting.ON if settings.write_ins else WritingSetting.OFF
    return WritingSetting.OFF_FOR_AUTOMOD if has_automod(guild_features) else WritingSetting.ON


def server_bar(holds: Holds, guild_id: int | None, person_hash: int) -> str | None:
    """Return the message that tells a person until when they may not type cards on this server.

    Return None if they are not barred. `person_hash` is the keyed hash of their user id.
    """
    if until := holds.barred_until(guild_id, person_hash):
        text = _("A moderator removed something you wrote. You can write cards here again {when}.")
        return text.format(when=countdown(until))
    return None


def bar_at(holds: Holds, table: AnyTable, user_id: int) -> str | None:
    """Return the message that tells a person why they may not type cards here, or None if they may.

    They may not if they are barred on the server, or a moderator removed their text in this game.
    `user_id` may be the placeholder id of a person who used `forget-me`.
    """
    person = Person(user_id, name="", hash=hash_at(holds, table, user_id))
    if text := server_bar(holds, table.guild_id, person.hash):
        return text
    if any(table.ids_of(person).intersection(strike.authors) for strike in table.strikes):
        return _("A moderator removed something you wrote, so you cannot write more in this game.")
    return None


def hash_at(holds: Holds, table: AnyTable, user_id: int) -> int:
    """Return the keyed hash of a player's real user id, even if `forget-me` has replaced the id."""
    return table.forgotten.get(user_id) or holds.hash_of(user_id)
