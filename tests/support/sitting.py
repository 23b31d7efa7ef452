"""A table and its clock, changed by the functions of `bot.tables` with no bot around them."""

from bot.games.rackare import types as rackare
from bot.games.rackare.game import Rackare
from bot.games.racko import computer
from bot.games.racko import types as racko
from bot.games.racko.game import Racko
from bot.games.types import Ballot, Level, Move
from bot.tables import absence, deadlines, dealing, play, seating, snapshot
from bot.tables.table import Pace, Person, Player, Table
from tests.support.rackare_rules import deck

NAMES = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo"]
PEOPLE = [Person(user_id, name) for user_id, name in enumerate(NAMES, 1)]
ADA, BO, CY, DI, ED = PEOPLE[:5]
MODERATOR = Person(99, "Mod", moderates=True)


class Sitting:
    """The first `people` of `PEOPLE` at a table. Ada is the host, and the first King."""

    def __init__(self, name, people, computers=0, pace="live", *, deal=True, **options):
        if name == "racko":
            game, options = Racko(), racko.Options(**options)
        else:
            game, options = Rackare({"deck": deck(answers=300)}), rackare.Options("deck", **options)
        players = tuple(Player(person.id, person.name) for person in PEOPLE[:people])
        self.now = 1000.0
        self.table = Table("0", game, 1, 1, "seed", options, ADA.id, players, Pace(pace))
        self.change(seating.with_computers, computers)
        if deal:
            self.act(ADA, dealing.deal, self.now)

    def change(self, change, *args):
        self.table = play.advance(change(self.table, *args), self.now)

    def act(self, person, change, *args):
        self.change(absence.mark_present, person.id)
        self.change(change, person, *args)

    def move(self, person, verb, *args):
        self.act(person, play.move, self.table.status.step, Move(verb, args), self.now)

    def reload(self):
        """Replace the table with what its snapshot gives back."""
        game = self.table.game
        self.table = snapshot.read(snapshot.dump(self.table), {game.name: game})

    # Time

    def wait(self, seconds):
        end = self.now + seconds
        while (due := deadlines.next_due(self.table)) and due <= end:
            self.now = due
            self.change(deadlines.run_due, due)
        self.now = end

    @property
    def seconds_left(self):
        deadline = self.table.deadline
        return (deadline.closes_at or deadline.at) - self.now

    def run_out(self):
        self.wait(self.seconds_left)

    # Who is where

    def seat(self, person):
        return self.table.people[person.id]

    def person_at(self, seat):
        return PEOPLE[self.table.players[seat].user_id - 1]

    def presence(self, person):
        return self.table.players[self.seat(person)].presence

    @property
    def awaited(self):
        return [self.person_at(seat) for seat in self.table.awaited]

    @property
    def points(self):
        return list(self.table.game.totals(self.table.state))

    @property
    def winners(self):
        return [PEOPLE[each.user_id - 1] for each in self.table.result.players if each.won]

    # Rack-O

    def rack(self, person):
        return self.table.state.hand.racks[self.seat(person)]

    def take_turn(self):
        """Have whoever is on turn draw a card and discard it. Returns who."""
        [mover] = self.awaited
        self.move(mover, racko.Verb.DRAW)
        self.move(mover, racko.Verb.DISCARD, self.table.state.hand.held.card)
        return mover

    def win_hands(self, count):
        """Have the people play as the computer would, until this many more hands are scored."""
        last = self.table.status.round + count
        while self.table.status.round < last and not self.table.ending:
            [seat] = self.table.awaited
            view = self.table.game.private(self.table.state, seat)
            verb, args, _text = computer.choose(view, Level.NORMAL)
            self.move(self.person_at(seat), verb, *args)

    def miss_turns(self, absentee, turns):
        for _turn in range(turns):
            while self.awaited != [absentee]:
                self.take_turn()
            self.run_out()

    # Rackare

    @property
    def round(self):
        return self.table.state.round

    @property
    def king(self):
        return self.person_at(self.round.king)

    def hand(self, person):
        return self.table.state.players[self.seat(person)].hand

    def letter(self, author):
        return self.round.authors.index(self.seat(author))

    def lay(self, *writers):
        """Have these play their first card, or else all who are awaited."""
        for writer in writers or self.awaited:
            card = self.hand(writer)[0]
            self.move(writer, rackare.Verb.PICK, card)
            self.move(writer, rackare.Verb.PLAY, card)

    def read_next(self):
        self.move(self.king, rackare.Verb.READ, self.round.read + 1)

    def vote(self, voter, author):
        self.move(voter, Ballot.REACT, self.letter(author))

    def judge(self, favourite=None):
        """Have the King read the rest and pick, and wait for the next round."""
        if self.round.phase is rackare.Phase.READ:
            self.move(self.king, rackare.Verb.READ_ALL)
        self.move(self.king, rackare.Verb.CHOOSE, self.letter(favourite) if favourite else 0)
        self.run_out()

    def play_round(self, favourite=None):
        self.lay()
        self.judge(favourite)

    def miss_two_rounds(self, absentee):
        for _round in range(2):
            self.lay(*(writer for writer in self.awaited if writer is not absentee))
            self.run_out()
            self.judge()
