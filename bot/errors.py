"""Exceptions for handling users' requests, and logging errors without revealing anyone's cards."""

import logging
import traceback
from collections.abc import Mapping, Sequence


class RefusalError(Exception):
    """The bot refused a user's request, and changed nothing. The message is shown to the user.

    It should tell them what to do instead.
    """


class TextRefusedError(RefusalError):
    """A refusal of typed text. `texts` is shown with the refusal, so the user does not lose it."""

    def __init__(self, refusal: RefusalError, texts: Sequence[str]) -> None:
        super().__init__(str(refusal))
        self.texts = texts


class NoRoomError(RefusalError):
    """The channel is taken by another game, or its table does not admit this user.

    The refusal can offer to open a new lobby in a thread instead.
    """

    def __init__(self, text: str, game: str, full_table: str | None = None) -> None:
        super().__init__(text)
        self.game = game
        self.full_table = full_table
        """The id of the table that the user could not join, if any."""
        self.rematch_of: str | None = None
        """If the refused request was for a rematch, the id of the finished game. Otherwise None."""
        self.options: Mapping[str, str] = {}
        """The refused `start` command's options as Markdown, by name, to quote in the refusal."""


class TableFullError(NoRoomError):
    """A table cannot be joined: it is full, or its game has begun and allows no late joins."""


class GameOverError(Exception):
    """The table's game has ended."""


class UnknownButtonError(Exception):
    """A clicked button's id names an action or an argument that this version does not recognise.

    Any button handler may raise it. The user is then shown the game's current state.
    """


def log_error(log: logging.Logger, doing: str, error: BaseException) -> None:
    """Log an error's type and traceback. Its message is omitted, as it may contain secret cards."""
    frames = "".join(traceback.format_tb(error.__traceback__))
    log.error("%s while %s\n%s", type(error).__name__, doing, frames.rstrip())
