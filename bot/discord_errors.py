"""Exception classes that group Discord's errors by how the bot should respond to them."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import aiohttp
import discord

log = logging.getLogger(__name__)

REQUEST_ERRORS = discord.HTTPException, aiohttp.ClientError, OSError
"""The exceptions that a failed request to Discord can raise."""


class DeliveryError(Exception):
    """A request to Discord failed. The error has its status and code, never the content sent."""


class TemporaryError(DeliveryError):
    """A failure that may go away by itself, so the request can be retried."""


class BlockedError(DeliveryError):
    """A failure that lasts until somebody changes something, such as a permission."""


class MissingPermissionsError(BlockedError):
    """A request was not sent because the bot lacks permissions. `names` lists them in English."""

    def __init__(self, missing: Iterable[str]) -> None:
        self.names = ", ".join(missing)
        super().__init__(f"the bot lacks {self.names}")


class RejectedError(DeliveryError):
    """Discord rejected the content, so sending the same content again will not help."""


class AutoModError(RejectedError):
    """Discord says that the server's AutoMod has blocked this content."""


class RepostError(DeliveryError):
    """The message was deleted or can no longer be edited, so it must be posted again."""


class ArchivedError(RepostError):
    """The message's thread is archived. Posting a new message there reopens it."""


class TokenError(DeliveryError):
    """The interaction's token has expired, so it can no longer be used to reply or edit."""


class ClosedDMsError(DeliveryError):
    """The user does not accept DMs from the bot."""


class BarredDMsError(ClosedDMsError):
    """Discord has flagged the bot as spam, and does not let it open DMs with anyone."""


class ChannelGoneError(DeliveryError):
    """The channel or its server no longer exists."""


_BY_CODE: dict[int, type[DeliveryError]] = {
    10003: ChannelGoneError,
    10004: ChannelGoneError,
    10008: RepostError,
    10015: TokenError,
    10062: TokenError,
    20026: BarredDMsError,
    30010: RejectedError,  # too many reactions
    30046: RepostError,  # too many edits of an old message
    40003: TemporaryError,  # opening DMs too fast
    40060: TemporaryError,  # answered already, by an attempt that seemed to fail
    50007: ClosedDMsError,
    50027: TokenError,
    50083: ArchivedError,
    50278: ClosedDMsError,  # no shared server
    90001: RejectedError,  # reaction blocked
    160005: BlockedError,  # a locked thread
    200000: AutoModError,
    400001: RejectedError,  # the server may not upload files
}
_BY_STATUS: dict[int, type[DeliveryError]] = {
    400: RejectedError,
    401: BlockedError,
    403: BlockedError,
    404: BlockedError,
    413: RejectedError,
}


@contextmanager
def classifying_errors() -> Iterator[None]:
    """Convert any failed Discord request in the `with` block into a `DeliveryError` subclass."""
    try:
        yield
    except discord.HTTPException as error:
        kind = _BY_CODE.get(error.code) or _BY_STATUS.get(error.status, TemporaryError)
        raise kind(f"status {error.status}, code {error.code}") from None
    except (aiohttp.ClientError, OSError, discord.RateLimited) as error:
        raise TemporaryError(type(error).__name__) from None


@contextmanager
def logging_failures(what: str = "An interaction could not be answered") -> Iterator[None]:
    """Log and suppress a failed Discord request in the block. For requests with no retry."""
    try:
        with classifying_errors():
            yield
    except DeliveryError as error:
        log.warning("%s (%s).", what, error)
