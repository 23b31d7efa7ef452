"""The keys by which a table's public messages are known.

JSON allows only text as the key of an object, so the stored record has each key as text.
"""

import re
from typing import Annotated, NamedTuple

from pydantic import PlainSerializer, PlainValidator


class RoundKey(NamedTuple):
    """One message of a round's board, which later turns into the round's result."""

    round: int
    part: int

    def __str__(self) -> str:
        return f"{self.round}.{self.part}"


class ProposalKey(NamedTuple):
    """The message that asks the table about a proposal."""

    kind: str
    target: int
    """The user whom the proposal is about, or 0."""

    def __str__(self) -> str:
        return f"{self.kind}:{self.target}"


class ChannelReminderKey(NamedTuple):
    """A message that mentions the player in a seat, and perhaps others with them."""

    seat: int
    wait: str | None
    """The key of the wait that they are reminded about, or None if it says that DMs are closed."""
    repeat: int = 0
    """Tells a new message from an earlier one about the same thing."""

    def __str__(self) -> str:
        about = f"closed:{self.seat}" if self.wait is None else f"reminder:{self.seat}:{self.wait}"
        return about + "+" * self.repeat


def _read(text: str) -> RoundKey | ProposalKey | ChannelReminderKey:
    if found := re.fullmatch(r"(\d+)\.(\d+)", text):
        return RoundKey(int(found[1]), int(found[2]))
    if found := re.fullmatch(r"(?:closed|reminder):(\d+)(?::(.*?))?(\+*)", text):
        return ChannelReminderKey(int(found[1]), found[2], len(found[3]))
    kind, target = text.split(":")
    return ProposalKey(kind, int(target))


MessageKey = Annotated[
    RoundKey | ProposalKey | ChannelReminderKey,
    PlainValidator(lambda stored: _read(str(stored))),
    PlainSerializer(str, return_type=str),
]
