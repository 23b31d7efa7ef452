"""The error handler for all interactions, which tells the user privately what went wrong."""

import functools
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import asynccontextmanager
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar

import discord

from bot.decks.model import DeckError
from bot.errors import GameOverError, RefusalError, UnknownButtonError, log_error
from bot.games.types import IllegalMoveError
from bot.i18n import _, speaking
from bot.status.troubles import Kind
from bot.store.errors import BusyError, FullError, StoreError
from bot.text import escape
from bot.ui.inputs import quote
from bot.ui.layout import Button, Layout, Row, Text
from bot.ui.replies import say, send_ephemeral
from cogs import refusals
from cogs.access import LackingError
from cogs.command_scope import require_bot_present
from cogs.people import person
from cogs.reply_language import reply_language
from cogs.server_rules.channels import NotAMemberError
from cogs.services import Services

log = logging.getLogger(__name__)


class HasServices(Protocol):
    services: Services


P = ParamSpec("P")
CogT = TypeVar("CogT", bound=HasServices)


def handles_errors(
    handler: Callable[Concatenate[CogT, discord.Interaction, P], Awaitable[None]],
) -> Callable[Concatenate[CogT, discord.Interaction, P], Coroutine[Any, Any, None]]:
    """Decorate an interaction handler to reply in the user's language, and explain any error."""

    @functools.wraps(handler)
    async def wrapper(
        cog: CogT, interaction: discord.Interaction, /, *args: P.args, **kwargs: P.kwargs
    ) -> None:
        services = cog.services
        with speaking(reply_language(services, interaction)):
            try:
                if services.tasks.closing:
                    raise RefusalError(
                        _("I am restarting. Try again in a moment: the game is safe.")
                    )
                require_bot_present(interaction)
                services.tasks.include_current()
                await handler(cog, interaction, *args, **kwargs)
            except UnknownButtonError:
                raise  # The router's fallback answers it.
            except RefusalError as error:
                if isinstance(error, LackingError):
                    _note(services, interaction, Kind.PERMISSION, ", ".join(error.missing))
                asker = person(interaction, services.holds)
                refusal = refusals.layout(services, interaction, asker, error)
                await send_ephemeral(interaction, refusal)
            except Exception as error:
                await say(interaction, explain(services, interaction, error))
            if not interaction.response.is_done():
                _note(services, interaction, Kind.UNANSWERED)

    return wrapper


def _note(
    services: Services, interaction: discord.Interaction, kind: Kind, detail: str = ""
) -> None:
    services.troubles.note(interaction.guild_id, interaction.channel_id, kind, detail)


@asynccontextmanager
async def handing_back(
    services: Services, interaction: discord.Interaction, typed: str, again: Button
) -> AsyncIterator[None]:
    """If the block refuses a form's text, reply with the reason, the text and a retry button."""
    try:
        yield
    except (RefusalError, IllegalMoveError, DeckError, StoreError, GameOverError) as error:
        buttons = () if isinstance(error, GameOverError | NotAMemberError) else (Row((again,)),)
        blocks = Text(explain(services, interaction, error)), quote(typed), *buttons
        await send_ephemeral(interaction, Layout(blocks))


def explain(services: Services, interaction: discord.Interaction, error: Exception) -> str:
    """Return the text that explains an error to the user.

    An error that is the bot's own failure is also logged, and recorded for `/status`.
    """
    match error:
        case RefusalError():
            return str(error)
        case IllegalMoveError(reason=reason):
            for ui in services.uis.values():
                for known, text in ui.refusals().items():
                    if known is reason:  # Two games' reasons may be equal strings.
                        return text
        case DeckError():
            return _("{cause}\nNothing was saved.").format(cause=escape(str(error)[:900]))
        case GameOverError():
            return _("That game is over. `/help` shows how to start another.")
    services.troubles.note_error(interaction.guild_id, interaction.channel_id, error)
    if isinstance(error, StoreError):
        log.warning("%s", error)
        return _explain_store(error)
    place = f"channel {interaction.channel_id}" if interaction.guild_id else "a DM"
    log_error(log, f"answering an interaction in {place}", error)
    return _("Something went wrong on my side. Try again. If it keeps happening, tell an admin.")


def _explain_store(error: StoreError) -> str:
    match error:
        case BusyError():
            return _("My database is locked or busy, so nothing changed. Try again in a moment.")
        case FullError():
            return _("My disk is full, so nothing changed. Tell an admin, then try again.")
    return _("My database failed, so nothing changed. Tell an admin, then try again.")
