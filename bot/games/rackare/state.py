"""The full state of a game of Rackare, including the hands and the authors of the plays.

A *play* is the cards that one seat submits for a prompt. A *letter* is a play's index in the
reading, where 0 is A. A play is *struck* when a moderator removes its text.
"""

from dataclasses import dataclass, field, replace
from typing import Any

from bot.decks.model import Symbol
from bot.games.rackare.pile import Pile, draw
from bot.games.rackare.types import (
    Card,
    Haiku,
    LeftOut,
    Phase,
    Receipt,
    Source,
    SwapReason,
    Variant,
)
from bot.games.types import Presence, put


@dataclass(frozen=True, slots=True)
class Player:
    presence: Presence
    hand: tuple[int, ...]
    """Seven cards, by index in the deck. Played cards stay here until the round ends."""
    points: int = 0
    rounds_won: int = 0
    haikus_won: int = 0
    penalties: int = 0
    confessions: int = 0
    must_swap: bool = False
    swap_reason: SwapReason | None = None
    marked: tuple[int, ...] = ()
    """The ids of the cards that the player has selected to exchange, by trading or confessing."""
    picks: tuple[Card, ...] = ()
    """The cards that the player has put in the blanks. Emptied if a moderator removes the play."""
    laid: bool = False
    """True if the player has submitted the cards in `picks` as their answer in this round."""
    reactions: tuple[int, ...] = ()
    """The sentences that the player has voted for by reaction, as indexes (0 is A), oldest first.
    """
    kept: tuple[int, ...] = ()
    """The `reactions` made on a ballot message that has since been reposted. They still count."""
    receipt: Receipt | None = None
    """The cards that the player last drew as replacements, to tell them which are new.

    They come from a trade, a confession (a free swap), or a moderator hiding a card in their hand.
    Cleared when they next play.
    """
    written: int = 0
    """How many cards that the player typed themselves were read out in earlier rounds."""
    handed_back: tuple[str, ...] = ()
    """The cards that the player typed but that were never read out, as when a prompt is skipped.

    They are offered to the player again, to save retyping.
    """
    applause: int = 0
    """The total of the votes and laughs (😂 reactions) on the player's winning sentences.

    If players tie on points at the end of the game, the higher total wins.
    """
    sat_out: int = 0
    """How many rounds with a winner the player missed, including those before they joined."""
    disqualified: bool = False
    """True if the player has been kicked, and so cannot win."""

    @property
    def pick_ids(self) -> tuple[int, ...]:
        return tuple(card.id for card in self.picks)


@dataclass(frozen=True, slots=True)
class ConfessionRecord:
    seat: int
    cards: tuple[int, ...]
    count: int
    """How many confessions this player has made in the game, this one included."""


@dataclass(frozen=True, slots=True)
class Laughter:
    """The indexes (0 is A) of the sentences that one person has marked as funny in a round."""

    seat: int | None = None
    letters: tuple[int, ...] = ()
    reactions: tuple[int, ...] = ()
    """The indexes (0 is A) of the sentences that a spectator has reacted to while players vote.

    Each counts as a laugh (a mark that it is funny), not as a vote. Removing the reaction undoes
    it, whereas the laughs in the field `letters` are permanent.
    """


@dataclass(frozen=True, slots=True)
class Round:
    number: int
    king: int
    prompt: int | None
    """The prompt's index in the deck, or None in a haiku."""
    pick: int
    """The number of cards that each player must play."""
    phase: Phase
    symbol: Symbol | None = None
    haiku: Haiku | None = None
    confessions: tuple[ConfessionRecord, ...] = ()
    authors: tuple[int, ...] = ()
    """The seat that played each sentence, in reading order. Empty until the plays are closed."""
    read: int = 0
    """How many sentences have been read out."""
    candidates: tuple[int, ...] = ()
    """The indexes (0 is A) of the sentences from which the King (the judge) may pick the winner."""
    kingless: bool = False
    """True if the King left or ran out of time, and so is not waited for again in this round."""
    king_is_back: bool = False
    """True if the King (the judge) left or timed out in this round, but has since returned.

    They may then break a tied vote, although `kingless` stays True.
    """
    reads_itself: bool = False
    """True if the bot reveals the sentences on a timer, because the King did not begin reading."""
    laughs: dict[int, Laughter] = field(default_factory=dict)
    """By user id, the sentences that each player or spectator has marked as funny in this round."""
    prompt_skipped: bool = False
    prompts_hidden: int = 0
    """How many times the round has restarted because a moderator hid its prompt.
    """
    left_out: LeftOut = field(default_factory=LeftOut)

    @property
    def read_authors(self) -> tuple[int, ...]:
        """The seats whose sentences have been revealed so far in this round, in that order."""
        return self.authors[: self.read]


@dataclass(frozen=True, slots=True)
class Play:
    """The cards that one seat played in a finished round, with the votes and laughs they got."""

    seat: int
    cards: tuple[Card, ...]
    """The played cards. Empty if a moderator has removed the play."""
    votes: int = 0
    """All votes cast for the play, including the author's.

    Omitting that would reveal the author.
    """
    laughs: int = 0
    own_vote: bool = False
    """True if the play's author voted for it. That vote is included in `votes`."""

    @property
    def applause(self) -> int:
        return self.votes + self.laughs

    @property
    def written(self) -> tuple[str, ...]:
        return tuple(card.text for card in self.cards if card.source is Source.WRITTEN)

    def as_counted(self) -> "Play":
        """Return a copy whose `votes` excludes any vote that the author cast for their own play.

        Use it only once the author is public, because the lower count could reveal who they are.
        """
        return replace(self, votes=self.votes - 1 if self.own_vote else self.votes, own_vote=False)


@dataclass(frozen=True, slots=True)
class PlayInRound:
    """The cards that one seat played, with the prompt's deck index and the round's number."""

    prompt: int | None
    play: Play
    round: int = 0


@dataclass(frozen=True, slots=True)
class RoundRecord:
    number: int
    prompt: int | None
    wins: tuple[Play, ...]
    """The winning plays. There are none when too few played, or no poem got a vote."""
    by_lot: bool = False
    symbol: Symbol | None = None
    confessions: tuple[ConfessionRecord, ...] = ()
    others: tuple[Play, ...] = ()
    """The round's losing plays, by their total of votes and laughs (😂 reactions), highest first.

    Ties are in the order in which the plays were revealed.
    """
    left_out: LeftOut = field(default_factory=LeftOut)


@dataclass(frozen=True, slots=True)
class State:
    variant: Variant
    deck: str
    """The version id of this game's combined decks. It never changes during the game."""
    seed: str
    players: tuple[Player, ...]
    crown_order: tuple[int, ...]
    prompts: Pile
    answers: Pile
    round: Round
    symbols_by_lot: bool = False
    """True if no prompt in the deck has a symbol, so the pro rules assign symbols at random.

    A symbol changes a round: double points, a forced card swap, or a penalty for the winner.
    """
    haiku_called: bool = False
    history: tuple[RoundRecord, ...] = ()
    winners: tuple[int, ...] | None = None
    """The winning seats, or None until the game is decided."""
    agreed_last: int | None = None
    """The number of the round that the players have agreed to make the last, if any."""
    best: tuple[PlayInRound, ...] = ()
    """Up to `BEST_KEPT` of the game's winning sentences, by votes plus 😂 reactions, highest first.
    """
    favourite: PlayInRound | None = None
    """The losing sentence with the highest total of votes and laughs (😂 reactions) in this game.

    None until a losing sentence has had a laugh or two votes.
    """
    written: tuple[PlayInRound, ...] = ()
    """The latest plays that contain a written card, kept so a moderator can remove them later."""
    penalty_rounds: tuple[int, ...] = ()
    """The numbers of the rounds whose winner had to do the penalty, a task that players agreed on.

    Their results quote the task, so they must be edited if a moderator removes its text.
    """
    appeal: dict[int, int] = field(default_factory=dict)
    """By an answer card's index in the deck, how well it did in the server's earlier games.

    The unit is wins per 100 plays above the average, so 0 is average. Computers prefer the cards
    with higher scores.
    """

    def with_player(self, seat: int, **changes: Any) -> "State":
        player = replace(self.players[seat], **changes)
        return replace(self, players=put(self.players, seat, player))

    def with_round(self, **changes: Any) -> "State":
        return replace(self, round=replace(self.round, **changes))

    def seats(self, *presences: Presence) -> tuple[int, ...]:
        return tuple(
            seat for seat, player in enumerate(self.players) if player.presence in presences
        )

    @property
    def rounds_won(self) -> int:
        """How many rounds have had a winner, not counting haiku rounds."""
        return sum(player.rounds_won for player in self.players)

    @property
    def unstruck_letters(self) -> tuple[int, ...]:
        """The indexes (0 is A) of this round's sentences, except those that a moderator has
        removed.
        """
        return tuple(at for at, seat in enumerate(self.round.authors) if self.players[seat].picks)

    def _in_hands(self) -> list[int]:
        hidden = self.answers.hidden
        return [card for player in self.players for card in player.hand if card not in hidden]

    @property
    def spare_answers(self) -> int:
        return self.answers.playable - len(self._in_hands())

    def draw_answers(self, count: int) -> tuple[tuple[int, ...], "State"]:
        cards, answers = draw(self.answers, count, self._in_hands())
        return cards, replace(self, answers=answers)

    def exchange(self, seat: int, cards: tuple[int, ...]) -> "State":
        """Replace some of a seat's cards with new ones. The other cards keep their positions.

        If many of the deck's cards have been hidden, there may be too few to replace them all.
        """
        drawn, state = self.draw_answers(min(len(cards), self.spare_answers))
        new = dict(zip(cards, drawn, strict=False))
        player = state.players[seat]
        return state.with_player(
            seat,
            hand=tuple(new.get(card, card) for card in player.hand),
            picks=tuple(card for card in player.picks if card.id not in new),
            marked=tuple(card for card in player.marked if card not in new),
        )
