"""The daily prompt's rounds, players, entries and voters, as plain values."""

from collections.abc import Callable
from typing import NamedTuple

from bot.decks.model import Prompt
from bot.decks.removed import Removed, key_of


class Answer(NamedTuple):
    """The cards for a prompt's blanks, in order."""

    cards: tuple[str, ...] = ()
    written: tuple[str, ...] = ()
    """Those of the cards that were typed, and not dealt."""

    @property
    def key(self) -> int:
        """A hash of the words alone. Buttons can hold it, since it says nothing of an author."""
        return key_of(*self.cards)


class PoolCard(NamedTuple):
    """One of the cards that a round's hands are dealt from."""

    text: str
    """Empty once a moderator has removed it, so that the other cards keep their places."""
    appeal: int = 0
    """How well it has done on the server, which guides the computers."""


class Round(NamedTuple):
    """One day's prompt in one channel."""

    id: int
    guild_id: int
    channel_id: int
    day: int
    seed: str
    text: str
    """The prompt. It is empty once that has been withdrawn, until an open round is dealt again."""
    pick: int
    adult: bool
    """Whether it has an adult deck, or a card that was written in an age-restricted channel."""
    hands_dealt: int = 0
    answered: bool = False
    """Whether anyone has played an answer, even one that they then took back."""
    entry_count: int = 0
    """How many entries were counted. It stays 0 if none got a vote, and then nobody has won."""
    closed_on: int | None = None
    """The day on which it takes votes. That is later than usual if the bot was down."""
    counted_on: int | None = None
    post_tried_at: float | None = None
    """When the bot first tried to send its day's post."""
    post_id: int | None = None

    @property
    def prompt(self) -> Prompt:
        return Prompt(self.text, self.pick)

    def may_be_shown(self, *, age_restricted: bool) -> bool:
        return age_restricted or not self.adult


class Rounds(NamedTuple):
    """The rounds that are kept of one channel, the newest first."""

    kept: tuple[Round, ...]
    today: int
    """The server's day, or a later one if a change of time zone has set the date back."""
    missed: range = range(0)
    """The days for which the bot was down, in part or in whole, if it has just found that out."""

    @property
    def answering(self) -> Round | None:
        return next((each for each in self.kept if each.closed_on is None), None)

    @property
    def needs_deal(self) -> bool:
        return not (self.answering and self.answering.text)

    @property
    def voting(self) -> Round | None:
        return next((each for each in self.kept if each.closed_on and not each.counted_on), None)

    @property
    def counted_today(self) -> Round | None:
        return next((each for each in self.kept if each.counted_on == self.today), None)

    @property
    def is_running(self) -> bool:
        """True until two days in a row have passed with no answer."""
        is_answered = self.answering and self.answering.answered
        return bool(is_answered or self.voting or self.counted_today)


class Player(NamedTuple):
    """Someone who has been dealt a hand in a round."""

    round_id: int
    person: int
    """The keyed hash of their id. It outlasts `forget-me`, which replaces the id and the name."""
    user_id: int
    name: str
    hand: int
    """How many hands were dealt before theirs."""
    answer: Answer = Answer()
    played: bool = False
    taken_out: bool = False
    """Whether they have lost an answer to a removal, a bar or typing being turned off."""
    struck_on: int | None = None
    """The day on which a moderator struck this answer. They can write no card on that day."""
    told_on: int | None = None
    """The day on which they were first told how this answer did."""


class Entry(NamedTuple):
    """An answer that is voted on. People who gave the same answer share one entry."""

    answer: Answer
    lot: int
    """A random number that orders equals. It is drawn again each time the entry is offered."""
    offered: int = 0
    """How many screens it has been put on."""
    shown: int = 0
    """How many of those screens the voter has judged it on."""
    won: int = 0
    hidden: int = 0
    """How many voters have taken it off their screen."""
    place: int | None = None

    @property
    def key(self) -> int:
        return self.answer.key

    @property
    def share(self) -> float:
        return self.won / self.shown if self.shown else 0


class Voter(NamedTuple):
    """What one person has been given to vote on in a round. Entries are named by their keys."""

    screens: tuple[tuple[int, ...], ...] = ()
    finished: int = 0
    """How many of the screens are done with. At most the last is not."""
    hidden: tuple[int, ...] = ()

    @property
    def open_screen(self) -> tuple[int, ...]:
        return self.screens[-1] if self.finished < len(self.screens) else ()


class ServerRules(NamedTuple):
    """What a server's moderation allows just now."""

    removed: Removed
    typing: bool
    is_barred: Callable[[int], object]
    """Takes a person's keyed hash."""

    def allow(self, round_: Round, answer: Answer) -> bool:
        if answer.written and not self.typing:
            return False
        return not self.removed.has_sentence(round_.text, answer.cards)
