"""`GameRequest`: what a game's own commands and buttons can do with a table."""

from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from typing import Protocol

from bot.games.types import Move, O
from bot.tables.table import Person, Table

Change = Callable[[Table[O, object], Person], Table[O, object]]
"""A function that returns the table after a change that a person asks for."""


class GameRequest(Protocol[O]):
    """One person's command or click at one table. `cogs.table.request.Request` implements it."""

    person: Person

    async def mark_present(self) -> Table[O, object]:
        """Mark the user as present if they were away, and return the table."""

    async def change(self, change: Change[O]) -> Table[O, object]:
        """Apply and commit a change on behalf of the user, and return the new table."""

    async def move(self, step: int | None, move: Move) -> None:
        """Make a move. `step` is the game step that its button carried, or None for a command."""

    def updating(self) -> AbstractAsyncContextManager[None]:
        """Return a context manager that, on exit, edits the clicked message to match the table."""

    async def send_view_copy(self) -> None:
        """Answer with a copy of the user's private view, which is not kept up to date."""

    async def propose(self, kind: str) -> None:
        """Ask the players to agree to the action `kind`, such as ending the game.

        If it is already proposed, add the user's agreement. Then tell the user privately that it is
        done, or that the others are being asked.
        """
