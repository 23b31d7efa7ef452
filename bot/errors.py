"""Logging an unexpected error without logging anyone's cards."""

import logging
import traceback


def log_error(log: logging.Logger, doing: str, error: BaseException) -> None:
    """Log an error's type and where it arose. Its message is left out: it may quote a hand."""
    frames = "".join(traceback.format_tb(error.__traceback__))
    log.error("%s while %s\n%s", type(error).__name__, doing, frames.rstrip())
