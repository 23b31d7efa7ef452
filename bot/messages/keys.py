"""The keys that identify a table's public messages.

JSON allows only strings as object keys, so each key is converted to a string for storing.
"""

import re
from typing import Annotated, NamedTuple

from pydantic import PlainSerializer, PlainValidator


class RoundKey(NamedTuple):
    """Identifies one of the public messages that show a round, and later show its result.

    A round may need several messages, which `part` numbers from 0.
    """

    round: int
    part: int

    def __str__(self) -> str:
        return f"{self.round}.{self.part}"


class ProposalKey(NamedTuple):
    """Identifies the message in which players vote on a proposal, such as to stop the game."""

    kind: str
    target: int
    """The id of the user whom the proposal would kick, or 0."""

    def __str__(self) -> str:
        return f"{self.kind}:{self.target}"


class ChannelReminderKey(NamedTuple):
    """Identifies a channel message that pings the player in `seat` to move, or about failed DMs.

    The message may mention other players too.
    """

    seat: int
    wait: str | None
    """The id (`Wait.key`) of the turn or phase in which the player is reminded to move.

    None if the message instead tells the player that the bot cannot send them DMs.
    """
    repeat: int = 0
    """A counter that makes this key differ from an earlier one for the same seat and turn.

    A new key gets a new message, which pings the player again, as an edit would not.
    """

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
