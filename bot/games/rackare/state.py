"""The state of a game of Rackare, secrets included."""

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
    """Seven cards, by index in the deck. Those laid down stay here until the round ends."""
    points: int = 0
    rounds_won: int = 0
    haikus_won: int = 0
    penalties: int = 0
    confessions: int = 0
    must_swap: bool = False
    swap_reason: SwapReason | None = None
    marked: tuple[int, ...] = ()
    """The cards chosen for a trade or a confession."""
    picks: tuple[Card, ...] = ()
    """The cards in the blanks so far. A play that has been struck has none."""
    laid: bool = False
    """Whether the picks have been played."""
    reactions: tuple[int, ...] = ()
    """The letters reacted to, oldest first."""
    kept: tuple[int, ...] = ()
    """Those of `reactions` that were on a ballot which has since been posted again."""
    receipt: Receipt | None = None
    """The latest swap of cards, until they next play."""
    written: int = 0
    """How many of their written cards have been read out, in the rounds before this one."""
    handed_back: tuple[str, ...] = ()
    """What they had written when the last prompt was taken away unread, to use again."""
    applause: int = 0
    """The laughs and votes on their winning sentences, which break a tie for the game."""
    sat_out: int = 0
    """How many rounds have been won without their taking part, those before they joined too."""
    disqualified: bool = False
    """Whether they have been kicked, and so cannot win."""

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
    """The letters that one person has laughed at in a round."""

    seat: int | None = None
    letters: tuple[int, ...] = ()
    reactions: tuple[int, ...] = ()
    """A spectator's reactions to the ballot, which can be taken back."""


@dataclass(frozen=True, slots=True)
class Round:
    number: int
    king: int
    prompt: int | None
    """The prompt's index in the deck, or None in a haiku."""
    pick: int
    """How many cards make a play."""
    phase: Phase
    symbol: Symbol | None = None
    haiku: Haiku | None = None
    confessions: tuple[ConfessionRecord, ...] = ()
    authors: tuple[int, ...] = ()
    """The seat behind each letter, once the play is closed."""
    read: int = 0
    """How many sentences have been read out."""
    candidates: tuple[int, ...] = ()
    """The letters that the King may choose from."""
    kingless: bool = False
    """Whether the King left or ran out of time, and so is not waited for again this round."""
    king_is_back: bool = False
    """Whether the King has come back since then, and so can break a tie."""
    reads_itself: bool = False
    """Whether the sentences come by themselves, as the King did not begin."""
    laughs: dict[int, Laughter] = field(default_factory=dict)
    """By user id."""
    prompt_skipped: bool = False
    prompts_hidden: int = 0
    """How many times the round has begun again because the server hid its prompt."""
    left_out: LeftOut = field(default_factory=LeftOut)

    @property
    def read_authors(self) -> tuple[int, ...]:
        """The seats whose sentences have been read out, by letter."""
        return self.authors[: self.read]


@dataclass(frozen=True, slots=True)
class Play:
    """What one seat played in a finished round, and how it was received."""

    seat: int
    cards: tuple[Card, ...]
    """Empty once it has been struck."""
    votes: int = 0
    """As everyone saw them cast. Leaving out the author's own would show whose it is."""
    laughs: int = 0
    own_vote: bool = False
    """Whether one of the votes is the author's."""

    @property
    def applause(self) -> int:
        return self.votes + self.laughs

    @property
    def written(self) -> tuple[str, ...]:
        return tuple(card.text for card in self.cards if card.source is Source.WRITTEN)

    def as_counted(self) -> "Play":
        """The play less its author's vote, for those who know whose it is."""
        return replace(self, votes=self.votes - self.own_vote, own_vote=False)


@dataclass(frozen=True, slots=True)
class PlayInRound:
    """A play with its prompt and its round's number."""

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
    """The plays that lost, by applause and then by letter."""
    left_out: LeftOut = field(default_factory=LeftOut)


@dataclass(frozen=True, slots=True)
class State:
    variant: Variant
    deck: str
    """The version of the deck, which never changes."""
    seed: str
    players: tuple[Player, ...]
    crown_order: tuple[int, ...]
    prompts: Pile
    answers: Pile
    round: Round
    symbols_by_lot: bool = False
    """Whether prompts get pro symbols at random, because the deck has none of its own."""
    haiku_called: bool = False
    history: tuple[RoundRecord, ...] = ()
    winners: tuple[int, ...] | None = None
    """The winning seats, or None until the game is decided."""
    agreed_last: int | None = None
    """The round that the table has agreed to end with."""
    best: tuple[PlayInRound, ...] = ()
    """The winning sentences with the most applause."""
    favourite: PlayInRound | None = None
    """The losing sentence with the most applause."""
    written: tuple[PlayInRound, ...] = ()
    """The latest that hold a written card, so that a moderator who comes late can strike them."""
    penalty_rounds: tuple[int, ...] = ()
    """The rounds whose results state the penalty."""
    appeal: dict[int, int] = field(default_factory=dict)
    """For the computers: how well each answer had done on the server, as of the deal."""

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
        """How many rounds have had a winner, haikus aside."""
        return sum(player.rounds_won for player in self.players)

    @property
    def unstruck_letters(self) -> tuple[int, ...]:
        """The letters whose plays have not been struck."""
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
        """Replace some of a seat's cards. The others keep their places in the hand.

        A deck from which many have been hidden may not have enough for them all.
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
