"""Limiting logins to Discord across restarts. Discord resets a token after 1,000 logins in a day.

Docker and systemd restart a failing bot endlessly, so the recent logins are kept in a file.
"""

import hashlib
from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel, ValidationError

from bot.store.errors import explain

HOUR = 3600
FREE_LOGINS = 10
"""How many logins are allowed in an hour before delays begin. Each shard makes one login."""
FIRST_GAP = 5
LONGEST_GAP = 300
"""The most seconds, for each shard, that a restarting bot waits before it logs in to Discord."""


class _Record(BaseModel):
    token_hash: str
    starts: list[float] = []
    refused_at: float | None = None


class Logins:
    """A token's recent logins, and when Discord last rejected it. A new token starts afresh."""

    def __init__(self, database: Path, token: str, shard_count: int = 1) -> None:
        self._file = database.with_name(f"{database.name}.logins")
        self._shard_count = shard_count
        self._record = _Record(token_hash=hashlib.sha256(token.encode()).hexdigest())
        with suppress(OSError, ValidationError):
            stored = _Record.model_validate_json(self._file.read_bytes())
            if stored.token_hash == self._record.token_hash:
                self._record = stored

    def barred_for(self, now: float) -> float:
        """Return the seconds until a token that Discord rejected may be tried again, or 0."""
        refused_at = self._record.refused_at
        return 0 if refused_at is None else max(0, HOUR - abs(now - refused_at))

    def wait(self, now: float) -> float:
        """Return the seconds to wait before logging in, which double with each login over
        `FREE_LOGINS`.
        """
        starts = self._recent(now)
        beyond = len(starts) * self._shard_count - FREE_LOGINS
        if beyond < 0:
            return 0
        gap = min(FIRST_GAP << beyond, LONGEST_GAP * self._shard_count)
        return max(0, gap - abs(now - starts[-1]))

    def note_start(self, now: float) -> None:
        self._record.starts = [*self._recent(now), now]
        self._save()

    def note_rejection(self, now: float) -> None:
        self._record.refused_at = now
        self._save()

    def _recent(self, now: float) -> list[float]:
        # A Raspberry Pi can boot with its clock behind, so a stored time may be in the future.
        return [start for start in self._record.starts if abs(now - start) < HOUR]

    def _save(self) -> None:
        draft = self._file.with_name(f"{self._file.name}.new")
        try:
            draft.write_text(self._record.model_dump_json(), encoding="utf-8")
            draft.replace(self._file)
        except OSError as error:
            raise explain(error, self._file) from None
