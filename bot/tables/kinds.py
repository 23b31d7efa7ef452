"""`Kind`: the ways in which a feature's tables can behave differently from ordinary ones.

Table code asks the kind, and so does not need to know any feature by name.
"""

from dataclasses import dataclass
from typing import ClassVar, NamedTuple


@dataclass(frozen=True)
class Kind:
    """The sort of a table, such as a game in a server or a game in a DM.

    The defaults are those of a game in a server's channel. A feature with tables of its own
    subclasses this, and the subclass's fields are stored with each table.
    """

    name: ClassVar[str]
    """The stored name of this sort of table, such as "server" or "dm".

    It is not the game's name.
    """
    in_server: ClassVar[bool] = True
    """True if the table is played in a server's channel, where public messages show the game."""
    is_personal: ClassVar[bool] = False
    """True if the table belongs to one person and has no channel. Only private replies show it.

    Such a table has no rematch, and counts neither towards a player's game limit nor in their
    scores. A person can have one at a time for each distinct value of the `Kind` dataclass.
    """
    is_replaceable: ClassVar[bool] = True
    """True if a new game may take the table's channel once the table has been idle for a while."""
    deals_on_join: ClassVar[bool] = False
    """True if the game starts as soon as a player joins the host, as in a two-person challenge."""
    has_shared_lobby: ClassVar[bool] = False
    """True if the lobby belongs to everyone, and not to its host.

    It then stays open when empty, a kick needs the players' agreement, and only a moderator can
    stop it.
    """

    @property
    def ends_at(self) -> float | None:
        """The fixed time at which the table ends, even if unfinished.

        None if it has no such time.
        """
        return None

    def after_deal(self) -> "Kind":
        """The kind that the table changes to when its game starts. By default it stays the same."""
        return self

    def join_refusal(self, user_id: int, game: str) -> str | None:
        """The refusal text if this user may not join the table, or None if they may."""
        return None

    def invited_refusal(self) -> str | None:
        """The error text for an invited person who tries to act at the table before joining it.

        The default, None, gives them the same error as anyone else who has no seat.
        """
        return None

    def deal_refusal(self) -> str | None:
        """The error text if the host may not start the game. The default, None, allows it."""
        return None

    def pace_refusal(self) -> str | None:
        """The error text if the time allowed for a move is fixed.

        The default, None, allows changes.
        """
        return None

    def depends_on(self, user_id: int) -> bool:
        """True if the table must end when this user, seated or not, has their data erased.

        It is False for everyone unless a subclass overrides it.
        """
        return False


@dataclass(frozen=True)
class InServer(Kind):
    """A game in a server's channel or thread, which anyone there may join."""

    name = "server"


@dataclass(frozen=True)
class InDM(Kind):
    """One person's game against computers, played in their DM with no public messages."""

    name = "dm"
    in_server = False
    is_replaceable = False


IN_SERVER, IN_DM = InServer(), InDM()


class ChannelPlace(NamedTuple):
    channel_id: int


class PersonalPlace(NamedTuple):
    kind: Kind
    user_id: int


Place = ChannelPlace | PersonalPlace
"""Where a table is: a channel, or for a one-person table with no channel, its user and `Kind`.

Each place has one lock, and at most one table in play.
"""
