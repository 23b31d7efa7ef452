"""What anyone may know about Rackare: its options, phases and moves."""

from dataclasses import dataclass
from enum import StrEnum

HAND_SIZE = 7  # K1
SEATS = range(3, 21)
POINTS_TARGETS = range(1, 51)
DEFAULT_TARGET = 10  # K8
POEM_LINES = 3  # K10
PENALTY_LENGTH = 200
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
    pro: bool = False
    finale: bool = False
    """Whether a haiku follows the win."""


class Haiku(StrEnum):
    CALLED = "called"
    FINALE = "finale"


class SwapReason(StrEnum):
    """A reason to swap cards at any time."""

    TRADE = "trade"
    CONFESS = "confess"


class Phase(StrEnum):
    SWAP = "swap"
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
    SWAP = "swap"  # a card, for the Swap symbol
    TRADE = "trade"
    CONFESS = "confess"
    MARK = "mark"  # a card to trade or confess
    UNMARK = "unmark"  # a card
    EXCHANGE = "exchange"  # the cards marked
    CANCEL = "cancel"


EXCHANGE_VERBS = frozenset(
    {Verb.TRADE, Verb.CONFESS, Verb.MARK, Verb.UNMARK, Verb.EXCHANGE, Verb.CANCEL}
)


class Reason(StrEnum):
    KING_DOES_NOT_PLAY = "king_does_not_play"
    KING_ONLY = "king_only"
    TOO_FEW_PROMPTS = "too_few_prompts"
    TOO_FEW_ANSWERS = "too_few_answers"
    NO_POINT_TO_TRADE = "no_point_to_trade"
    ALREADY_CONFESSED = "already_confessed"
    CARD_IS_LAID = "card_is_laid"
    HAIKU_UNDER_WAY = "haiku_under_way"
    ALREADY_WON = "already_won"
