"""Rackare's rules at a table with no Discord around it."""

from bot.decks.model import Deck, Prompt
from bot.games.rackare.game import Rackare
from bot.games.rackare.types import Options, Phase, Verb
from bot.games.types import Ballot, Move, Presence, Seat


def deck(prompts=20, answers=200, pick=1, symbol=None):
    text = " and ".join(["___"] * pick)
    return Deck(
        tuple(Prompt(f"Prompt {n}: {text}.", pick, symbol) for n in range(prompts)),
        tuple(f"answer {n}" for n in range(answers)),
    )


class Party:
    """Seat 0 is the oldest, and so the first King."""

    skips_results = True

    def __init__(self, people=4, computers=0, cards=None, seed="s", answer=None, **options):
        self.game = Rackare({"deck": cards or deck()})
        seats = [Seat(n + 1, f"P{n}", answer=answer) for n in range(people)]
        seats += [Seat(None, "C", Presence.COMPUTER)] * computers
        self._set(self.game.start(Options("deck", **options), seats, seed))

    def _set(self, state):
        while state is not None:
            self.state, state = state, self.game.proceed(state)
        if self.round.phase is Phase.RESULT and self.skips_results:
            self._set(self.game.go_on(self.state))

    def move(self, seat, verb, *args):
        self._set(self.game.apply(self.state, seat, Move(verb, args)))

    def timeout(self):
        self._set(self.game.timeout(self.state))

    def reseat(self, seat, presence):
        presences = [player.presence for player in self.state.players]
        presences[seat : seat + 1] = [presence]
        self._set(self.game.reseat(self.state, presences))

    @property
    def round(self):
        return self.state.round

    @property
    def awaited(self):
        return self.game.status(self.state).wait.seats

    @property
    def points(self):
        return [player.points for player in self.state.players]

    def hand(self, seat):
        return self.state.players[seat].hand

    def lay(self, *seats):
        for seat in seats or self.awaited:
            cards = self.hand(seat)[: self.round.pick]
            for card in cards:
                self.move(seat, Verb.PICK, card)
            self.move(seat, Verb.PLAY, *cards)

    def read(self):
        self.lay()
        self.move(self.round.king, Verb.READ_ALL)

    def letter(self, author):
        return self.round.authors.index(author)

    def crown(self, author):
        """Play a round that the King gives to `author`."""
        self.read()
        self.move(self.round.king, Verb.CHOOSE, self.letter(author))

    def vote(self, votes):
        for seat, author in votes.items():
            self.move(seat, Ballot.REACT, self.letter(author))
