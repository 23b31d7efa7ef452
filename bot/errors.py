"""The errors that a request can meet, and logging an unexpected one without anyone's cards."""

import logging
import traceback
from collections.abc import Mapping, Sequence


class RefusalError(Exception):
    """A request was refused and nothing changed. The message tells the user what to do instead."""


class TextRefusedError(RefusalError):
    """A refusal of something that was typed, which is handed back with it."""

    def __init__(self, refusal: RefusalError, texts: Sequence[str]) -> None:
        super().__init__(str(refusal))
        self.texts = texts


class NoRoomError(RefusalError):
    """A channel or a table has no room for the asker, who could have the same lobby in a thread."""

    def __init__(self, text: str, game: str, full_table: str | None = None) -> None:
        super().__init__(text)
        self.game = game
        self.full_table = full_table
        """The id of the table that they could not join."""
        self.rematch_of: str | None = None
        """The id of the game whose rematch they asked for."""
        self.options: Mapping[str, str] = {}
        """The options that they gave to `start`, as typed."""


class TableFullError(NoRoomError):
    """A table has no seat to give: all are taken, or its game has begun and takes no latecomers."""


class GameOverError(Exception):
    """The table is no longer in play."""


class UnknownButtonError(Exception):
    """A button asks for something that this version of the bot does not have.

    Any button's handler may raise it. The tapper is then shown the game as it is now.
    """


def log_error(log: logging.Logger, doing: str, error: BaseException) -> None:
    """Log an error's type and where it arose. Its message is left out: it may quote a hand."""
    frames = "".join(traceback.format_tb(error.__traceback__))
    log.error("%s while %s\n%s", type(error).__name__, doing, frames.rstrip())
