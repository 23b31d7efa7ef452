"""The kinds of table. Tables ask their kind how they differ, and so need name no feature."""

from dataclasses import dataclass
from typing import ClassVar, NamedTuple


@dataclass(frozen=True)
class Kind:
    """What sort of table one is. The defaults are those of a game in a server's channel.

    A feature with tables of its own subclasses this. Its fields are stored with each table.
    """

    name: ClassVar[str]
    """The name under which it is stored, in a table's snapshot and with its result."""
    in_server: ClassVar[bool] = True
    """Whether it is played in a server's channel, with a board that everyone sees."""
    is_personal: ClassVar[bool] = False
    """Whether it belongs to one person and has no channel, so that only private answers show it.

    Such a table has no rematch, and counts neither towards a player's limit nor in their scores.
    A person can have several at once, if the fields of their kinds differ.
    """
    is_replaceable: ClassVar[bool] = True
    """Whether a new game may take its channel once it has lain idle for a while."""
    deals_on_join: ClassVar[bool] = False
    """Whether the cards are dealt as soon as somebody joins."""
    has_shared_lobby: ClassVar[bool] = False
    """Whether its lobby is everyone's, and not its host's own.

    It then stays open with nobody in it, a kick takes agreement, and only a moderator can stop it.
    """

    @property
    def ends_at(self) -> float | None:
        """The moment at which it ends, finished or not, if it has one."""
        return None

    def after_deal(self) -> "Kind":
        """The kind that the table has once its cards are dealt."""
        return self

    def join_refusal(self, user_id: int, game: str) -> str | None:
        """Why a newcomer may not join, if the table is not for them."""
        return None

    def invited_refusal(self) -> str | None:
        """What to tell an invited person who acts before joining, in place of the usual words."""
        return None

    def deal_refusal(self) -> str | None:
        """Why the host may not deal, if they may not."""
        return None

    def pace_refusal(self) -> str | None:
        """Why the pace may not be changed, if it may not."""
        return None

    def depends_on(self, user_id: int) -> bool:
        """Whether the table must end when this user, who may have no seat, is forgotten."""
        return False


@dataclass(frozen=True)
class InServer(Kind):
    """A game in a server's channel or thread, which anyone there may join."""

    name = "server"


@dataclass(frozen=True)
class InDM(Kind):
    """One person's game against computers, in their DM. Their private view is its only board."""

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
"""Where a table is. Each place has at most one table in play, and one lock."""
