"""What a button means, written in its id, so that it still works after a restart."""

import re
from dataclasses import dataclass
from enum import StrEnum

from discord import ButtonStyle

from bot.ui.layout import Button

TABLE = "table:"
START = "start:"
"""The prefix of a game's start button, which belongs to no table."""


class Action(StrEnum):
    """What a button of any table does. A feature's own buttons have actions beyond these.

    Sent buttons hold these values. One whose value is changed or gone shows the game as it is now.
    """

    MOVE = "move"
    FORM = "form"  # opens the form of a move that carries text
    RETYPE = "retype"  # opens it again, on a text that was refused
    CHEER = "cheer"  # a move that needs no seat
    JOIN = "join"
    LEAVE = "leave"
    ADD_COMPUTER = "computer"
    FILL = "fill"  # adds computers to a game that is paused
    DEAL = "deal"
    MY_CARDS = "cards"
    MORE = "more"
    RULES = "rules"
    PACE = "pace"
    END = "end"  # asks how the game should end
    REMATCH = "rematch"
    TERMS = "terms"
    BACK = "back"
    PAUSE = "pause"
    RESUME = "resume"
    SKIP_WAIT = "hurry"
    PROPOSE = "propose"
    AGREE = "agree"
    OBJECT = "object"
    OPTIONS = "options"
    PRESET = "preset"
    TYPE = "type"  # opens the form of one typed option
    SET_OPTIONS = "typed"  # a form of options, sent
    STAY = "stay"
    REVIEW = "review"
    OWN = "own"  # something of the game's own that is no move


_PATTERN = re.compile(rf"{TABLE}([0-9a-f]+):(\w+)((?::[\w-]+)*)")


@dataclass(frozen=True, slots=True)
class ButtonId:
    """A parsed id. Anyone can read a message's ids, so the clicker's right is checked each time."""

    table_id: str
    action: str
    args: tuple[str, ...] = ()

    @classmethod
    def parse(cls, custom_id: str) -> "ButtonId | None":
        found = _PATTERN.fullmatch(custom_id)
        return cls(found[1], found[2], tuple(found[3].split(":")[1:])) if found else None


def table_id_in(custom_id: str) -> str | None:
    """The table that an id names, if it is that of a table's button, menu or form."""
    return custom_id.split(":", 2)[1] if custom_id.startswith(TABLE) else None


def button_id(table_id: str, action: str, *args: object) -> str:
    return TABLE + ":".join(map(str, (table_id, action, *args)))


def start_button(label: str, game: str) -> Button:
    """A button that takes a seat at the channel's table of a game, or else opens one."""
    return Button(label, START + game, ButtonStyle.primary)
