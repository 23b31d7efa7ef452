"""High Card, the small game that `docs/developers/adding-a-game.md` explains.

In turn, each player plays one card from a hidden hand. The highest takes the round.
"""

from dataclasses import dataclass, replace
from enum import StrEnum

from bot.games.base import Game
from bot.games.types import IllegalMoveError, Move, StaleMoveError, Status, Wait, WaitKind, put
from bot.i18n import N_, _
from bot.randomness import seeded_random
from bot.text import escape
from bot.ui.layout import Field, Text, rows
from cogs.game_ui.base import Board, GameUI
from cogs.game_ui.options import Number


class Reason(StrEnum):
    NO_WORDS = "no_words"


@dataclass(frozen=True)
class Options:
    rounds: int = 3


@dataclass(frozen=True)
class State:
    hands: tuple[tuple[int, ...], ...]
    points: tuple[int, ...]
    played: tuple[int, ...] = ()
    round: int = 1
    boast: str = ""


@dataclass(frozen=True)
class PublicView:
    points: tuple[int, ...]
    played: tuple[int, ...]
    boast: str


class HighCard(Game[Options, State]):
    name = "highcard"
    seats = range(2, 6)
    options_type = Options
    state_type = State

    def start(self, options, seats, seed):
        count = len(seats)
        cards = seeded_random(seed, "deal").sample(range(100, 1000), count * options.rounds)
        return State(tuple(tuple(cards[seat::count]) for seat in range(count)), (0,) * count)

    def apply(self, state, seat, move):
        match move:
            case Move("boast", (), ""):
                raise IllegalMoveError(Reason.NO_WORDS)
            case Move("boast", (), text):
                return replace(state, boast=text)
            case Move("play", (card,)) if seat == len(state.played) and card in state.hands[seat]:
                return self._play(state, seat, card)
        raise StaleMoveError

    def _play(self, state, seat, card):
        hand = tuple(other for other in state.hands[seat] if other != card)
        hands, played = put(state.hands, seat, hand), (*state.played, card)
        if len(played) < len(hands):
            return replace(state, hands=hands, played=played)
        winner = played.index(max(played))
        points = put(state.points, winner, state.points[winner] + 1)
        return State(hands, points, round=state.round + bool(hand))

    def timeout(self, state):
        seat = len(state.played)
        return self._play(state, seat, min(state.hands[seat]))

    def finish(self, state):
        return replace(state, hands=((),) * len(state.hands))

    def status(self, state):
        seat = len(state.played)
        wait = Wait(f"{state.round}:{seat}", (seat,), WaitKind.TURN) if state.hands[seat] else None
        return Status(state.round, step=state.round, wait=wait)

    def totals(self, state):
        return state.points

    def public(self, state):
        return PublicView(state.points, state.played, state.boast)

    def private(self, state, seat):
        return seat, state.hands[seat]


class HighCardUI(GameUI[Options, PublicView, tuple[int, tuple[int, ...]]]):
    game = HighCard()
    title = "High Card"
    tagline = N_("Play the highest card")
    pitch = N_("Each round, the highest card gets a point.")
    rules = N_("Play one card a round. The highest gets a point, and the most points win.")
    options = (Number("rounds", N_("How many rounds (default 3)"), N_("Rounds"), range(2, 11)),)
    text_moves = {"boast": Field("boast", N_("Your boast"), longest=80)}

    def refusals(self):
        return {Reason.NO_WORDS: _("A boast needs words. Tap **Boast** and type some.")}

    def board(self, table, view):
        played = (f"{table.name(seat)}: **{card}**" for seat, card in enumerate(view.played))
        lines = f"## {self.title}", *played, escape(view.boast), table.scores(view.points)
        return Board([*map(Text, lines), Text(table.waiting())])

    def private(self, table, view):
        seat, hand = view
        on_turn = seat in table.awaited
        cards = (table.move(str(card), "play", card, enabled=on_turn) for card in hand)
        return [Text(table.waiting()), *rows(*cards, table.form(_("Boast"), "boast"))]
