"""How one step of a test of Discord can end."""

import logging
from collections.abc import Awaitable, Callable, Sequence
from enum import Enum
from typing import NamedTuple, TypeVar

from bot.discord_errors import DeliveryError, TemporaryError, classifying_errors
from bot.errors import log_error
from bot.i18n import N_

log = logging.getLogger(__name__)

T = TypeVar("T")


class Verdict(Enum):
    """In the order of the report."""

    FAILS = 0
    NOT_TRIED = 1
    WORKS = 2


class Finding(NamedTuple):
    """How one step went. Its words are English, and are translated when they are shown."""

    name: str
    verdict: Verdict
    reason: str = ""
    """Why it failed or was not tried, with `{details}` or `{permissions}` for the next fields."""
    details: str = ""
    missing: Sequence[str] = ()
    """The permissions that the bot lacked for it."""
    got_no_answer: bool = False
    """Whether a request failed in a way that does not tell if it took effect."""


class StepError(Exception):
    """Ends a step with a finding."""

    def __init__(self, verdict: Verdict, reason: str, missing: Sequence[str] = ()) -> None:
        self.finding = Finding("", verdict, reason, missing=missing)


def expect(is_so: object, otherwise: str) -> None:
    """Fail the step unless something is so."""
    if not is_so:
        raise StepError(Verdict.FAILS, otherwise)


def require(missing: Sequence[str]) -> None:
    """Leave the step untried if the bot lacks permissions for it."""
    if missing:
        raise StepError(Verdict.NOT_TRIED, N_("I need {permissions} here."), missing)


def made(earlier: T | None) -> T:
    """What an earlier step should have made."""
    if earlier is None:
        raise StepError(Verdict.NOT_TRIED, N_("It needs an earlier step that did not work."))
    return earlier


async def outcome_of(step: Callable[[], Awaitable[None]]) -> Finding:
    try:
        with classifying_errors():
            await step()
    except StepError as error:
        return error.finding
    except DeliveryError as error:
        reason = N_("The request failed ({details}).")
        got_no_answer = isinstance(error, TemporaryError)
        return Finding("", Verdict.FAILS, reason, str(error), got_no_answer=got_no_answer)
    except Exception as error:  # An answer that is not as the simulations had it ends up here.
        log_error(log, "testing Discord", error)
        reason = N_("I hit an error ({details}). My log says where.")
        return Finding("", Verdict.FAILS, reason, type(error).__name__)
    return Finding("", Verdict.WORKS)
