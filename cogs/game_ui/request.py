"""`GameRequest`: what a game's own commands and buttons can do with a table."""

from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from typing import Protocol

from bot.games.types import Move, O
from bot.tables.table import Person, Table

Change = Callable[[Table[O, object], Person], Table[O, object]]
"""A change to a table that a person asks for."""


class GameRequest(Protocol[O]):
    """One person's command or click at one table. `cogs.table.request.Request` implements it."""

    person: Person

    async def mark_present(self) -> Table[O, object]:
        """Bring the asker back if they were away, and return the table."""

    async def change(self, change: Change[O]) -> Table[O, object]:
        """Apply and commit a change on behalf of the asker."""

    async def move(self, step: int | None, move: Move) -> None:
        """Make a move that was offered at `step`. A move from a command has no step."""

    def updating(self) -> AbstractAsyncContextManager[None]:
        """After the block, answer a click by bringing the clicked message up to date."""

    async def send_view_copy(self) -> None:
        """Answer with a copy of the asker's private view."""

    async def propose(self, kind: str) -> None:
        """Make or back a proposal, and answer with how it stands."""
