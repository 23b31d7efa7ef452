"""The one error handler: whatever goes wrong, the one who asked gets a private answer."""

import functools
import logging
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar

import discord

from bot.decks.model import DeckError
from bot.errors import log_error
from bot.games.types import IllegalMoveError
from bot.i18n import _, first_known, speaking
from bot.messages.answers import send_ephemeral
from bot.messages.layout import Layout, Text
from bot.store.errors import BusyError, FullError, StoreError
from bot.tables.manager import GameOverError
from bot.tables.table import Person, RefusalError
from bot.tasks import Tasks
from bot.text import escape, visible
from cogs.channel_context import ChannelContext
from cogs.services import Services

log = logging.getLogger(__name__)


class HasServices(Protocol):
    services: Services


P = ParamSpec("P")
CogT = TypeVar("CogT", bound=HasServices)


def person(interaction: discord.Interaction) -> Person:
    user, may = interaction.user, interaction.permissions
    if interaction.guild_id is None:
        return Person(user.id, name_of(user))
    return Person(user.id, name_of(user), may.manage_messages, may.use_application_commands)


def name_of(user: discord.abc.User) -> str:
    return visible(user.display_name).strip() or user.name


async def say(interaction: discord.Interaction, text: str) -> None:
    await send_ephemeral(interaction, Layout((Text(text),), plain=True))


def handles_errors(
    handler: Callable[Concatenate[CogT, discord.Interaction, P], Awaitable[None]],
) -> Callable[Concatenate[CogT, discord.Interaction, P], Coroutine[Any, Any, None]]:
    """For every method that answers an interaction."""

    @functools.wraps(handler)
    async def guard(
        cog: CogT, interaction: discord.Interaction, /, *args: P.args, **kwargs: P.kwargs
    ) -> None:
        with speaking(_language(interaction, cog.services)):
            try:
                _take_on(cog.services.tasks)
                await handler(cog, interaction, *args, **kwargs)
            except Exception as error:
                await say(interaction, explain(cog.services, error))

    return guard


def _language(interaction: discord.Interaction, services: Services) -> str:
    """Private replies are in the player's own language, or failing that in the server's."""
    return first_known(
        interaction.locale, ChannelContext.of(interaction, services.servers).language
    )


def _take_on(tasks: Tasks) -> None:
    if tasks.closing:
        raise RefusalError(_("I am restarting. Try again in a moment: the game is safe."))
    tasks.include_current()


def explain(services: Services, error: Exception) -> str:
    match error:
        case RefusalError():
            return str(error)
        case IllegalMoveError(reason=reason):
            uis = services.uis.values()
            return next(ui for ui in uis if isinstance(reason, ui.reasons)).explain(reason)
        case DeckError():
            return _("{cause}\nNothing was saved.").format(cause=escape(str(error)[:900]))
        case GameOverError():
            return _("That game is over. `/help` shows how to start another.")
        case StoreError():
            log.warning("%s", error)
            return _explain_store(error)
    log_error(log, "answering an interaction", error)
    return _("Something went wrong on my side. Try again, and tell whoever runs me if it lasts.")


def _explain_store(error: StoreError) -> str:
    match error:
        case BusyError():
            return _("My database is locked or busy, so nothing changed. Try again in a moment.")
        case FullError():
            return _("My disk is full, so nothing changed. Tell whoever runs me, then try again.")
    return _("My database failed, so nothing changed. Tell whoever runs me, then try again.")
