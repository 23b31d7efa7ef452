"""The errors that a request can meet, and logging an unexpected one without anyone's cards."""

import logging
import traceback


class RefusalError(Exception):
    """A request was refused and nothing changed. The message tells the user what to do instead."""


class GameOverError(Exception):
    """The table is no longer in play."""


def log_error(log: logging.Logger, doing: str, error: BaseException) -> None:
    """Log an error's type and where it arose. Its message is left out: it may quote a hand."""
    frames = "".join(traceback.format_tb(error.__traceback__))
    log.error("%s while %s\n%s", type(error).__name__, doing, frames.rstrip())
