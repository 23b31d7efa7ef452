"""The daily prompt's rounds, players, entries and voters, as plain values."""

from collections.abc import Callable
from typing import NamedTuple

from bot.decks.model import Prompt
from bot.decks.removed import Removed, key_of


class Answer(NamedTuple):
    """A player's answer: one card for each of the prompt's blanks, in order."""

    cards: tuple[str, ...] = ()
    written: tuple[str, ...] = ()
    """The subset of `cards` that the player typed instead of picking from their hand."""

    @property
    def key(self) -> int:
        """A hash of the answer's text.

        It is safe in a button id, as it does not reveal the author.
        """
        return key_of(*self.cards)


class PoolCard(NamedTuple):
    """One of the cards that a round's hands are dealt from."""

    text: str
    """The card's text.

    It is emptied if a moderator removes it, so other cards keep their indexes.
    """
    appeal: int = 0
    """The card's score from this server's earlier games: 0 if unknown, negative for a poor card.

    Computers are more likely to play a card with a higher score.
    """


class Round(NamedTuple):
    """One day's prompt in one channel."""

    id: int
    guild_id: int
    channel_id: int
    day: int
    seed: str
    text: str
    """The prompt's text. It is empty if the prompt was withdrawn and has not been replaced."""
    pick: int
    adult: bool
    """True if the round uses an adult deck, or has a card written in an age-restricted channel."""
    hands_dealt: int = 0
    answered: bool = False
    """True if anyone has submitted an answer, even if they later took it back."""
    entry_count: int = 0
    """How many distinct answers were ranked when the votes were counted.

    It stays 0 if none got a vote, so nobody won.
    """
    closed_on: int | None = None
    """The day on which answers closed and voting opened, or None until then.

    That is the day after `day`, or later if the bot was down.
    """
    counted_on: int | None = None
    """The day on which the votes were counted, or None until then."""
    post_tried_at: float | None = None
    """When the bot first tried to send the public post with this round's prompt."""
    post_id: int | None = None

    @property
    def prompt(self) -> Prompt:
        return Prompt(self.text, self.pick)

    def may_be_shown(self, *, age_restricted: bool) -> bool:
        return age_restricted or not self.adult


class Rounds(NamedTuple):
    """One channel's stored daily rounds, newest first, and the current day."""

    kept: tuple[Round, ...]
    today: int
    """The server's current date, in days since 1 January 1970.

    It does not go back when a change of time zone sets the server's date back.
    """
    missed: range = range(0)
    """The days that the bot missed, wholly or partly, while it was down.

    It is set only by the call to `advance` that detects the gap.
    """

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
        """True if the open round has an answer, or a round is being voted on or was counted today.

        It becomes False after two days in a row on which nobody answered.
        """
        is_answered = self.answering and self.answering.answered
        return bool(is_answered or self.voting or self.counted_today)


class Player(NamedTuple):
    """Someone who has been dealt a hand in one round of the daily prompt."""

    round_id: int
    person: int
    """A hash of the user id, made with a secret key.

    It still identifies the player after `/scores forget-me` has replaced `user_id` and `name`.
    """
    user_id: int
    name: str
    hand: int
    """Which of the round's hands the player got: 0 for the first person dealt in, and so on."""
    answer: Answer = Answer()
    played: bool = False
    taken_out: bool = False
    """True if moderation withdrew the player's answer.

    Its text was removed, its author was barred from writing, or typed cards were turned off.
    """
    struck_on: int | None = None
    """The day on which a moderator struck (removed) this player's answer, or None.

    The player may write no cards that day.
    """
    told_on: int | None = None
    """The day on which the player was first shown this answer's result."""


class Entry(NamedTuple):
    """An answer that is voted on. People who gave the same answer share one entry."""

    answer: Answer
    lot: int
    """A random tie-breaker. It is drawn again each time the entry is put on a ballot."""
    offered: int = 0
    """How many voters' ballots the entry has been put on."""
    shown: int = 0
    """How many voters have judged the entry, by voting on a ballot that had it or by hiding it."""
    won: int = 0
    """How many voters have picked the entry."""
    hidden: int = 0
    """How many voters have reported the entry as rude, which also hides it from their own ballot.
    """
    place: int | None = None

    @property
    def key(self) -> int:
        return self.answer.key

    @property
    def share(self) -> float:
        """The entry's win rate: how often it was picked, divided by how often it was judged."""
        return self.won / self.shown if self.shown else 0


class Voter(NamedTuple):
    """One person's voting state in a daily round.

    `screens` has a tuple for each ballot that they were given, with the hashes of its answers.
    """

    screens: tuple[tuple[int, ...], ...] = ()
    finished: int = 0
    """How many of the ballots in `screens` are finished. Only the last can be unfinished."""
    hidden: tuple[int, ...] = ()

    @property
    def open_screen(self) -> tuple[int, ...]:
        return self.screens[-1] if self.finished < len(self.screens) else ()


class ServerRules(NamedTuple):
    """What a server's moderators allow: the removed texts, if cards may be typed, and by whom."""

    removed: Removed
    typing: bool
    is_barred: Callable[[int], object]
    """Given a person's keyed hash, returns a truthy value if they are barred from writing cards."""

    def allow(self, round_: Round, answer: Answer) -> bool:
        if answer.written and not self.typing:
            return False
        return not self.removed.has_sentence(round_.text, answer.cards)
