"""Whether a server takes typed text at all, and from whom. Discord's permissions come on top."""

from collections.abc import Collection
from enum import Enum, auto

from bot.i18n import _
from bot.moderation.holds import Holds
from bot.store.servers import ServerSettings
from bot.tables.table import AnyTable, Person
from bot.text import countdown


class Typing(Enum):
    """Whether a server's players may write cards and propose penalties."""

    ON = auto()
    OFF = auto()
    """An admin has turned it off."""
    OFF_FOR_AUTOMOD = auto()
    """The server has word filters, and no admin has said that the bot may go round them."""


def has_automod(guild_features: Collection[str]) -> bool:
    return "AUTO_MODERATION" in guild_features


def typing_on(settings: ServerSettings, guild_features: Collection[str]) -> Typing:
    """The admin's choice, or else the default.

    AutoMod does not check what a bot posts, and the bot can neither read its rules nor try a text.
    """
    if settings.write_ins is not None:
        return Typing.ON if settings.write_ins else Typing.OFF
    return Typing.OFF_FOR_AUTOMOD if has_automod(guild_features) else Typing.ON


def server_bar(holds: Holds, guild_id: int | None, person_hash: int) -> str | None:
    """What to tell someone who is barred from typing on a server, or None if they are not."""
    if until := holds.barred_until(guild_id, person_hash):
        text = _("A moderator removed something you wrote. You can write cards here again {when}.")
        return text.format(when=countdown(until))
    return None


def bar_at(holds: Holds, table: AnyTable, user_id: int) -> str | None:
    """The same for a table, where any strike bars its author. `user_id` may be a stand-in's."""
    person = Person(user_id, name="", hash=hash_at(holds, table, user_id))
    if text := server_bar(holds, table.guild_id, person.hash):
        return text
    if any(table.ids_of(person).intersection(strike.authors) for strike in table.strikes):
        return _("A moderator removed something you wrote, so you cannot write more in this game.")
    return None


def hash_at(holds: Holds, table: AnyTable, user_id: int) -> int:
    """The keyed hash of the person behind an id at a table, even if they have been forgotten."""
    return table.forgotten.get(user_id) or holds.hash_of(user_id)
