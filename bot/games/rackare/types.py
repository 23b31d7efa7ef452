"""Rackare's constants and small data types. `views.py` decides which of these a player sees."""

from dataclasses import dataclass
from enum import StrEnum

from bot.decks.memory import Memory

HAND_SIZE = 7  # K1
SEATS = range(3, 21)
FILLED_TABLE = 5
"""The number of players that computers are added to reach when only two people play.

The King (the round's judge) then has 4 answers to choose from.
"""
DEFAULT_TARGET = 10  # K8
POEM_LINES = 3  # K10
DEFAULT_WRITE_INS = 3
UNLIMITED_WRITE_INS = 99
"""The value of the `write_ins` option that means no limit on written cards."""
FEWEST_PLAYS = 2
FEWEST_PROMPTS = 10
ANSWERS_A_HAND = 10
"""The fewest answer cards that the decks must hold per player, for hands to be dealt."""
MOST_LAUGHERS = 200
"""How many spectators can give a 😂 to the sentences of one round."""
HAIKU = "haiku"
"""The id of the proposal, which players must agree to, that a poem round decides the game."""
LAST_ROUND = "last"
"""The id of the proposal, which players must agree to, that the current round is the last."""


class Mode(StrEnum):
    KING = "king"
    DEMOCRACY = "democracy"


@dataclass(frozen=True, slots=True)
class Options:
    deck: str = ""
    """A hash that identifies the game's cards: the decks in `mixed`, less the server's removals."""
    mode: Mode = Mode.KING
    points_target: int = DEFAULT_TARGET
    king: int | None = None
    """The id of the user who is King first. If None, the oldest Discord account is."""
    pro: bool = False
    penalty: str = ""
    """The task that the winner of a round with the Penalty symbol must do (rule K11).

    If it is empty, the default task is used.
    """
    penalty_by: int | None = None
    haiku: bool = False
    decks: tuple[str, ...] = ()
    """The names of the decks that were requested. If empty, the server's default decks are used."""
    mixed: tuple[str, ...] = ()
    """The names of the decks in use: those in `decks` that still exist, or else the defaults."""
    on_offer: tuple[str, ...] = ()
    """The names of the server's decks that can be chosen for this game in the lobby's options."""
    adult: bool = False
    rounds: int | None = None
    """The maximum number of rounds, or None for no limit."""
    one_lap: bool = False
    """True if the game ends when everyone has been King once."""
    write_ins: int = DEFAULT_WRITE_INS
    """How many answers of their own each player may type in one game, instead of playing a card.

    `UNLIMITED_WRITE_INS` means no limit.
    """
    memory: Memory | None = None
    """Which of the decks' cards the server has seen, and how well they did in earlier games.

    It orders the draw piles when the game starts, and is then set to None.
    """


@dataclass(frozen=True, slots=True)
class Variant:
    """The rule options of a game, as fixed at the deal."""

    mode: Mode = Mode.KING
    points_target: int = DEFAULT_TARGET
    pro: bool = False
    finale: bool = False
    """True if the game's win is followed by an extra round of three-card poems (haiku)."""
    rounds: int | None = None
    one_lap: bool = False
    write_ins: int = 0


class Source(StrEnum):
    """Whether an answer card was dealt from the deck or typed by a player."""

    DECK = "deck"
    WRITTEN = "written"


@dataclass(frozen=True, slots=True)
class Card:
    """An answer card, either dealt from the deck or typed by a player.

    It holds its own text, so that both kinds are displayed the same way.
    """

    id: int
    """The card's id in moves: its index in the deck, or a higher number for a written card."""
    text: str
    source: Source = Source.DECK


class Haiku(StrEnum):
    """Why a round of three-card poems is played.

    `CALLED`: the players agreed that its winner wins the game. `FINALE`: it is an extra round after
    the game has been won.
    """

    CALLED = "called"
    FINALE = "finale"


class SwapReason(StrEnum):
    """Why some of a player's cards are replaced with new ones.

    `TRADE`: the player paid a point (rule K6). `CONFESS`: the player admitted to not understanding
    them (rule K7). `HIDDEN`: the server hid the card.
    """

    TRADE = "trade"
    CONFESS = "confess"
    HIDDEN = "hidden"


@dataclass(frozen=True, slots=True)
class Receipt:
    """The ids of the cards that a player was dealt to replace others, and when and why.

    The player's private view points these cards out.
    """

    round: int
    reason: SwapReason
    cards: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class LeftOut:
    """The seats that miss a round, as they had not answered when the answers began to be shown."""

    seats: tuple[int, ...] = ()
    by_host: bool = False
    """True if the host went on without the answers of `seats`. False if the time limit passed."""


class Phase(StrEnum):
    SWAP = "swap"
    PLAY = "play"
    READ = "read"
    JUDGE = "judge"
    VOTE = "vote"
    RESULT = "result"
    OVER = "over"


class Verb(StrEnum):
    """The kinds of move in Rackare. The comments give each move's arguments.

    A *letter* is an integer: a sentence's position in the order in which the round's sentences are
    shown. Players see 0 as A, 1 as B, and so on.
    """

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
