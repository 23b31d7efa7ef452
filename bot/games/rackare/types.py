"""Rackare's constants, options, cards, phases and moves. `views` decides who sees which."""

from dataclasses import dataclass
from enum import StrEnum

from bot.decks.memory import Memory

HAND_SIZE = 7  # K1
SEATS = range(3, 21)
FILLED_TABLE = 5
"""How many play once computers have joined a couple. The King then has four answers to judge."""
DEFAULT_TARGET = 10  # K8
POEM_LINES = 3  # K10
DEFAULT_WRITE_INS = 3
UNLIMITED_WRITE_INS = 99
"""The `write_ins` that means no limit."""
FEWEST_PLAYS = 2
FEWEST_PROMPTS = 10
ANSWERS_A_HAND = 10
"""How many answers a deck must have for each seat."""
MOST_LAUGHERS = 200
"""How many spectators can laugh in one round."""
HAIKU = "haiku"
"""The proposal to end the game with poems."""
LAST_ROUND = "last"
"""The proposal to end the game after this round."""


class Mode(StrEnum):
    KING = "king"
    DEMOCRACY = "democracy"


@dataclass(frozen=True, slots=True)
class Options:
    deck: str = ""
    """The version of the mix to play with. It follows from `decks`, as `mixed` does."""
    mode: Mode = Mode.KING
    points_target: int = DEFAULT_TARGET
    king: int | None = None
    """The user who is King first."""
    pro: bool = False
    penalty: str = ""
    """K11: what the winner of a Penalty round has to do. Empty for the default."""
    penalty_by: int | None = None
    haiku: bool = False
    decks: tuple[str, ...] = ()
    """The decks that were asked for. With none, the server's usual ones are played."""
    mixed: tuple[str, ...] = ()
    on_offer: tuple[str, ...] = ()
    adult: bool = False
    rounds: int | None = None
    """The most rounds that are played."""
    one_lap: bool = False
    """Whether the game ends when everyone has been King."""
    write_ins: int = DEFAULT_WRITE_INS
    """How many cards each player may write."""
    memory: Memory | None = None
    """Until the deal: what the server remembers of the mix."""


@dataclass(frozen=True, slots=True)
class Variant:
    """The rules that a game is played by, as they were fixed at the deal."""

    mode: Mode = Mode.KING
    points_target: int = DEFAULT_TARGET
    pro: bool = False
    finale: bool = False
    """Whether a haiku follows the win."""
    rounds: int | None = None
    one_lap: bool = False
    write_ins: int = 0


class Source(StrEnum):
    """Where an answer came from."""

    DECK = "deck"
    WRITTEN = "written"


@dataclass(frozen=True, slots=True)
class Card:
    """An answer. It holds its own text, so a play reads alike whatever its cards' source."""

    id: int
    """The card's number in moves: its index in the deck, or a higher one if it is not from it."""
    text: str
    source: Source = Source.DECK


class Haiku(StrEnum):
    """The kind of a haiku round: one called to decide the game, or one that follows the win."""

    CALLED = "called"
    FINALE = "finale"


class SwapReason(StrEnum):
    """Why a player gets other cards: K6 trading, K7 confessing, or the server's hiding one."""

    TRADE = "trade"
    CONFESS = "confess"
    HIDDEN = "hidden"


@dataclass(frozen=True, slots=True)
class Receipt:
    """The cards that a swap brought."""

    round: int
    reason: SwapReason
    cards: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class LeftOut:
    """The seats that had not played when the reading began."""

    seats: tuple[int, ...] = ()
    by_host: bool = False
    """Whether the host stopped waiting for them. If not, their time ran out."""


class Phase(StrEnum):
    SWAP = "swap"
    PLAY = "play"
    READ = "read"
    JUDGE = "judge"
    VOTE = "vote"
    RESULT = "result"
    OVER = "over"


class Verb(StrEnum):
    """The moves, each with its arguments. A *letter* is a place in the reading, counted from 0."""

    PICK = "pick"  # a card
    WRITE = "write"  # a text, and the blank if it is to replace a written card
    PLAY = "play"  # the cards picked
    UNDO = "undo"
    READ = "read"  # how many sentences to have read out
    READ_ALL = "read_all"
    CHOOSE = "choose"  # a letter
    LAUGH = "laugh"  # a letter
    SKIP_PROMPT = "skip"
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
    """Why a move or a deal is refused."""

    KING_DOES_NOT_PLAY = "king_does_not_play"
    KING_ONLY = "king_only"
    TOO_FEW_PROMPTS = "too_few_prompts"
    TOO_FEW_ANSWERS = "too_few_answers"
    ANSWERS_ON_TABLE = "answers_on_table"
    NO_POINT_TO_TRADE = "no_point_to_trade"
    ALREADY_CONFESSED = "already_confessed"
    CARD_IS_LAID = "card_is_laid"
    HAIKU_UNDER_WAY = "haiku_under_way"
    ALREADY_WON = "already_won"
    ALREADY_LAST = "already_last"
    ALREADY_SKIPPED = "already_skipped"
    TOO_LATE_TO_SKIP = "too_late_to_skip"
    NO_WRITE_INS_LEFT = "no_write_ins_left"
    AUDIENCE_FULL = "audience_full"
