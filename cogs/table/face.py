"""What a game gives the layouts that all games share."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Protocol, TypeVar

from bot.delivery.page import Block
from bot.games.base import OptionsT
from cogs.table.scene import Scene

PublicT_contra = TypeVar("PublicT_contra", contravariant=True)
SeatT_contra = TypeVar("SeatT_contra", contravariant=True)


@dataclass(frozen=True, slots=True)
class Board:
    blocks: Sequence[Block]
    anchored: bool = False
    ballot: bool = False


class Face(Protocol[OptionsT, PublicT_contra, SeatT_contra]):
    """A game's words and layouts, built from its views.

    A public view has a `history` of finished hands or rounds, each with its `number`.
    """

    title: str
    accent: int
    reasons: type[StrEnum]

    def explain(self, reason: Any) -> str:
        """Why a move is illegal, and what to do instead."""

    def rules(self) -> str: ...

    def pitch(self) -> str:
        """The game in one sentence."""

    def chapter(self, number: int) -> str:
        """Such as "hand 3"."""

    def summary(self, scene: Scene[OptionsT]) -> list[str]:
        """The options, as the lobby lists them."""

    def board(self, scene: Scene[OptionsT], view: PublicT_contra) -> Board: ...

    def recap(self, scene: Scene[OptionsT], result: Any) -> Sequence[Block]:
        """What a finished board turns into. With no blocks, it is deleted."""

    def last_result(self, scene: Scene[OptionsT], view: PublicT_contra) -> str | None:
        """How a private view opens."""

    def private(self, scene: Scene[OptionsT], view: SeatT_contra) -> Sequence[Block]: ...

    def crown(self, names: str, count: int) -> str:
        """The line that names the game's winners."""
