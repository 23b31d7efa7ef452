"""What anyone may know about Rackare: its options, phases and moves."""

from dataclasses import dataclass
from enum import StrEnum

HAND_SIZE = 7  # K1
SEATS = range(3, 21)
POINTS_TARGETS = range(1, 51)
DEFAULT_TARGET = 10  # K8
FEWEST_PLAYS = 2
FEWEST_PROMPTS = 10
ANSWERS_A_HAND = 10


class Mode(StrEnum):
    KING = "king"
    DEMOCRACY = "democracy"


@dataclass(frozen=True, slots=True)
class Variant:
    mode: Mode = Mode.KING
    points_target: int = DEFAULT_TARGET


class Phase(StrEnum):
    PLAY = "play"
    READ = "read"
    JUDGE = "judge"
    VOTE = "vote"
    OVER = "over"


class Verb(StrEnum):
    """A *letter* is a sentence's place in the reading, counted from 0."""

    PICK = "pick"  # a card
    PLAY = "play"  # the cards picked
    UNDO = "undo"
    READ = "read"  # how many sentences to have read out
    READ_ALL = "read_all"
    CHOOSE = "choose"  # a letter


class Reason(StrEnum):
    KING_DOES_NOT_PLAY = "king_does_not_play"
    KING_ONLY = "king_only"
    TOO_FEW_PROMPTS = "too_few_prompts"
    TOO_FEW_ANSWERS = "too_few_answers"
