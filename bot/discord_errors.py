"""Discord's many errors, classified by what should be done about them."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import aiohttp
import discord

log = logging.getLogger(__name__)

REQUEST_ERRORS = discord.HTTPException, aiohttp.ClientError, OSError
"""What a request to Discord raises when it fails."""


class DeliveryError(Exception):
    """A request failed. The message holds only its status and code, never its content."""


class TemporaryError(DeliveryError):
    """A failure that may pass by itself."""


class BlockedError(DeliveryError):
    """A failure that lasts until somebody changes something, such as a permission."""


class MissingPermissionsError(BlockedError):
    """A request was not made, as the bot lacks permissions, which are given by English name."""

    def __init__(self, missing: Iterable[str]) -> None:
        self.names = ", ".join(missing)
        super().__init__(f"the bot lacks {self.names}")


class RejectedError(DeliveryError):
    """Discord will not take this content."""


class AutoModError(RejectedError):
    """Discord says that the server's AutoMod has blocked this content."""


class RepostError(DeliveryError):
    """The message is gone, or can no longer be edited."""


class ArchivedError(RepostError):
    """The message's thread is archived, until something is posted there."""


class TokenError(DeliveryError):
    """The interaction has expired."""


class ClosedDMsError(DeliveryError):
    """The user takes no DMs from the bot."""


class BarredDMsError(ClosedDMsError):
    """Discord has flagged the bot as spam, and lets it open no DMs."""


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
    """Turn any failure of a request in the block into one of the errors above."""
    try:
        yield
    except discord.HTTPException as error:
        kind = _BY_CODE.get(error.code) or _BY_STATUS.get(error.status, TemporaryError)
        raise kind(f"status {error.status}, code {error.code}") from None
    except (aiohttp.ClientError, OSError, discord.RateLimited) as error:
        raise TemporaryError(type(error).__name__) from None


@contextmanager
def logging_failures(what: str = "An interaction could not be answered") -> Iterator[None]:
    """Log a failed request and go on, since it cannot be tried again later."""
    try:
        with classifying_errors():
            yield
    except DeliveryError as error:
        log.warning("%s (%s).", what, error)
