"""Button ids, which encode the table, action and arguments so that buttons survive a restart."""

import re
from dataclasses import dataclass
from enum import StrEnum

from discord import ButtonStyle

from bot.ui.layout import Button

TABLE = "table:"
START = "start:"
"""The id prefix of a game's start button, which belongs to no table."""


class Action(StrEnum):
    """The actions of the buttons that any table can have. Features add actions of their own.

    Buttons that were already sent contain these values. If a value is changed or removed, a click
    on such a button only shows the current game.
    """

    MOVE = "move"
    FORM = "form"  # opens the form of a move that carries text
    RETYPE = "retype"  # reopens that form, with a text that was refused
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
    SET_OPTIONS = "typed"  # a submitted form of options
    STAY = "stay"
    REVIEW = "review"
    OWN = "own"  # a game's own button that is not a move


_PATTERN = re.compile(rf"{TABLE}([0-9a-f]+):(\w+)((?::[\w-]+)*)")


@dataclass(frozen=True, slots=True)
class ButtonId:
    """The parsed id of a table's button.

    Anyone can read the ids on a message, so handlers check the user's rights on every click.
    """

    table_id: str
    action: str
    args: tuple[str, ...] = ()

    @classmethod
    def parse(cls, custom_id: str) -> "ButtonId | None":
        found = _PATTERN.fullmatch(custom_id)
        return cls(found[1], found[2], tuple(found[3].split(":")[1:])) if found else None


def table_id_in(custom_id: str) -> str | None:
    """The table id within the custom id of a table's button, menu or form.

    None for any other id.
    """
    return custom_id.split(":", 2)[1] if custom_id.startswith(TABLE) else None


def button_id(table_id: str, action: str, *args: object) -> str:
    return TABLE + ":".join(map(str, (table_id, action, *args)))


def start_button(label: str, game: str) -> Button:
    """A button that joins the channel's table of this game, or opens one if there is none."""
    return Button(label, START + game, ButtonStyle.primary)
