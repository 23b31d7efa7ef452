"""The outcome of each step of the Discord self-test in `/status`, and helpers that end a step."""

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
    """The outcome of a test step. The values give the order in which the report lists steps."""

    FAILS = 0
    NOT_TRIED = 1
    WORKS = 2


class Finding(NamedTuple):
    """The result of one test step. Its texts are in English, and are translated when shown."""

    name: str
    verdict: Verdict
    reason: str = ""
    """Why the step failed or was skipped.

    It may have the placeholders `{details}` and `{permissions}`, filled from `details` and
    `missing`.
    """
    details: str = ""
    missing: Sequence[str] = ()
    """The permissions that the bot lacked for the step."""
    got_no_answer: bool = False
    """True if a request to Discord failed without showing whether Discord carried it out."""


class StepError(Exception):
    """Raised to end a test step early, as failed or as skipped."""

    def __init__(self, verdict: Verdict, reason: str, missing: Sequence[str] = ()) -> None:
        self.finding = Finding("", verdict, reason, missing=missing)


def expect(condition: object, otherwise: str) -> None:
    """Fail the test step, giving the reason `otherwise`, unless `condition` is truthy."""
    if not condition:
        raise StepError(Verdict.FAILS, otherwise)


def require(missing: Sequence[str]) -> None:
    """Skip the test step if `missing`, the permissions that the bot lacks, is not empty."""
    if missing:
        raise StepError(Verdict.NOT_TRIED, N_("I need {permissions} here."), missing)


def require_earlier(earlier: T | None) -> T:
    """Return the result of an earlier test step, or skip the current step if that is None."""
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
    except Exception as error:  # Such as a response that differs from the simulated Discord's.
        log_error(log, "testing Discord", error)
        reason = N_("I hit an error ({details}). My log says where.")
        return Finding("", Verdict.FAILS, reason, type(error).__name__)
    return Finding("", Verdict.WORKS)
