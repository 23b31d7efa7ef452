"""What the members cannot see: the tables, and who may know each card.

This is the only file here that reads the bot's own state.
"""

import json
import re
import sqlite3
from collections import defaultdict
from contextlib import closing
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from typing import NamedTuple

from bot.daily_prompt import rules
from bot.daily_prompt.model import PoolCard
from bot.decks.removed import Removed
from tests.everything.filling import MARK

DATA = Path(__file__).parents[2] / "data"
EVERYONE = "everyone"
RUN_OF_CARDS = 6
"""So many of a rack's numbers in a row are no coincidence, in any message."""


def tables(world):
    """The tables that the bot holds, by id. One that has ended is held until it is shown so."""
    services = getattr(world.env.bot, "services", None)
    return dict(services.tables.by_id) if services else {}


def in_play(world):
    """The channel of each game that has been dealt and has not ended, by the game's id."""
    dealt = ((key, table) for key, table in tables(world).items() if table.state)
    return {key: table.channel_id for key, table in dealt if not table.ending}


def seated(world, table_id):
    return [world.people[user] for user in tables(world)[table_id].people if user in world.people]


class Sitting(NamedTuple):
    """Who is at one table. The sets hold user ids."""

    channel_id: int
    seated: set
    laughing: set
    kicked: set


def sittings(world):
    """Who is at each table that has not ended, by the game's id."""
    return {
        key: Sitting(
            table.channel_id,
            seated={user for user in table.people if table.seat_of(user) is not None},
            laughing=set(table.game.audience(table.state) if table.state else ()),
            kicked=set(table.kicked),
        )
        for key, table in tables(world).items()
        if not table.ending
    }


def position(world, table_id):
    """What a game is waiting for, and from whom. It is None once the game has ended."""
    table = tables(world).get(table_id)
    return table.game.status(table.state).wait if table and not table.ending else None


def _words(text):
    """The text's words, without capitals, markdown or punctuation, and with a space at each end."""
    return _spaced(re.findall(r"[^\W_]+", text.casefold()))


def _numbers(text):
    """The numbers of up to two digits, which include those in the names of emoji."""
    return [int(word) for word in _words(text).split() if re.fullmatch("[0-9]{1,2}", word)]


def _spaced(words):
    return f" {' '.join(map(str, words))} "


@cache
def _shipped_texts():
    """The words of every card that the bot comes with, and of all else that it can say."""
    files = [*DATA.glob("decks/*.txt"), *DATA.glob("languages/*.po")]
    lines = (line for file in files for line in file.read_text("utf-8").splitlines())
    return "\n".join(set(map(_words, lines)))


@cache
def _trace(card):
    """Words that only this card has, or None. A sentence may drop a card's first word."""
    if mark := re.search(MARK, card.casefold()):
        return f" {mark[0]} "
    rest = _spaced(_words(card).split()[1:])
    return rest if len(rest) > 12 and _shipped_texts().count(rest) == 1 else None


class Secrets:
    """Follows the tables, and judges each message as it is written.

    Knowledge only grows: whoever has once been entitled to a card may be shown it again.
    """

    def __init__(self, world):
        self._world, self._seen = world, {}
        self._knowers = defaultdict(set)
        """Who may see each trace of an answer card, and each run of a rack's numbers."""
        self._known_numbers = defaultdict(set)
        """By table and user: the numbers that may be in a message of that match of Rack-O."""
        self._authors, self._signed = defaultdict(set), set()
        """The id and name of whoever has played each trace, and the pairs that are no secret."""
        self.finished = {}
        """By table: the name of each game that has had a whole round, and ended with a result."""

    def _follow(self):
        """A game that is not named here is played like the others, but has no secrets to keep."""
        by_game = {"racko": self._follow_racko, "rackare": self._follow_rackare}
        for key, table in tables(self._world).items():
            follow = by_game.get(table.game.name)
            if follow and table.state is not None and self._seen.get(key) is not table:
                self._seen[key] = table
                follow(key, table)
                if table.ending == "finished" and table.state.history:
                    self.finished[key] = table.game.name if len(table.players) > 1 else "solitaire"

    def _follow_racko(self, key, table):
        state, hand = table.state, table.state.hand
        shown = [rack for result in state.history for rack in result.racks]
        self._known_numbers[key, EVERYONE].update(
            hand.discards,
            *shown,
            *((turn.taken, turn.discarded) for turn in hand.log),
            (hand.number, state.options.points_target, state.options.hands_played),
        )
        for rack in shown:
            self._allow_runs(rack, EVERYONE)
        for seat, (player, rack) in enumerate(zip(table.players, hand.racks, strict=True)):
            self._allow_runs(rack, player.user_id)
            own = self._known_numbers[key, player.user_id]
            own.update(rack)
            if seat == hand.turn and hand.held:
                own.add(hand.held.card)
            if seat == hand.turn and hand.hint:
                own.update((hand.hint.before, hand.hint.after))

    def _allow_runs(self, rack, knower):
        for start in range(len(rack) - RUN_OF_CARDS + 1):
            self._knowers[_spaced(rack[start : start + RUN_OF_CARDS])].add(knower)

    def _follow_rackare(self, key, table):
        state, round_ = table.state, table.state.round
        for seat, player in enumerate(table.players):
            hand, picks = table.game.private(state, seat).hand, state.players[seat].picks
            self._allow((*hand, *picks), player.user_id)
            if seat in round_.authors[: round_.read]:
                self._read_out(picks, player, signed=round_.prompt is None)
        for record in state.history:
            for play in (*record.wins, *record.others):
                signed = play in record.wins or record.prompt is None
                self._read_out(play.cards, table.players[play.seat], signed=signed)
        for confession in table.game.public(state).confessions:
            for trace in map(_trace, confession.cards):
                self._knowers[trace].add(EVERYONE)
                self._signed.add((trace, table.players[confession.seat].user_id))

    def _follow_daily_prompts(self):
        """A hand is its player's. An entry is everyone's, and only a winner's author is known."""
        with closing(sqlite3.connect(self._world.path)) as database:
            entries = database.execute("SELECT cards FROM prompt_entries").fetchall()
            players = database.execute(
                """
                SELECT user_id, name, prompt_players.cards, seed, pool, hand, place = 1 AND won
                FROM prompt_players JOIN prompt_rounds ON id = prompt_players.round_id
                LEFT JOIN prompt_entries ON id = prompt_entries.round_id AND key = entry
                """
            ).fetchall()
        for card in (card for (cards,) in entries for card in json.loads(cards)):
            self._knowers[_trace(card)].add(EVERYONE)
        for user_id, name, cards, seed, stored, number, has_won in players:
            pool = [PoolCard(*card) for card in json.loads(stored)]
            self._allow(rules.hand(SimpleNamespace(seed=seed), pool, number, Removed()), user_id)
            for trace in map(_trace, json.loads(cards)):
                self._knowers[trace].add(user_id)
                self._authors[trace].add((user_id, name))
                if has_won:
                    self._signed.add((trace, user_id))

    def _allow(self, cards, knower):
        for card in cards:
            self._knowers[_trace(card.text)].add(knower)

    def _read_out(self, cards, player, *, signed):
        self._allow(cards, EVERYONE)
        for trace in (_trace(card.text) for card in cards):
            self._authors[trace].add((player.user_id, player.name))
            if signed:  # A forgotten player's id has changed since the card was read out.
                ids = (user_id for user_id, name in self._authors[trace] if name == player.name)
                self._signed.update((trace, user_id) for user_id in ids)

    def stop_tracing(self, mark):
        """Judge a mark no more, because a second text has it."""
        self._knowers[f" {mark} "].add(EVERYONE)
        self._signed.update((f" {mark} ", user_id) for user_id in self._world.people)

    def leaks(self, version):
        """Each way in which a message shows something early."""
        self._follow()
        if "prompt:" in version.ids or (version.command or "").startswith("scores "):
            self._follow_daily_prompts()
        # In private, these commands show any card of a deck, whoever happens to hold it.
        if version.message.is_ephemeral and (version.command or "").startswith("decks "):
            return []
        return [*self._cards(version), *self._single_numbers(version), *self._names(version)]

    def _cards(self, version):
        text = _words(version.text) + _spaced(_numbers(version.text))
        for trace, knowers in self._knowers.items():
            if trace and trace in text and EVERYONE not in knowers:
                for viewer in version.viewers:
                    if viewer.id not in knowers:
                        yield f"{viewer.name} sees the hidden cards '{trace.strip()}'"

    def _single_numbers(self, version):
        """A slot's number or a score cannot be told from a card, so such cards are not judged."""
        for key, table in self._seen.items():
            has_opponents = table.game.name == "racko" and len(table.players) > 1
            if has_opponents and not table.ending and key in version.ids:
                unquoted = re.sub("(?m)^> .*", "", version.text)  # A quote is what a member typed.
                cards = {card for card in _numbers(unquoted) if 10 < card < 60 and card % 5}
                for viewer in version.viewers:
                    known = self._known_numbers[key, EVERYONE] | self._known_numbers[key, viewer.id]
                    if cards - known:
                        yield f"{viewer.name} sees the hidden numbers {sorted(cards - known)}"

    def _names(self, version):
        """An author is given away by a line that has both their card and their name."""
        text, viewers = _words(version.text), {viewer.id for viewer in version.viewers}
        for trace, authors in self._authors.items():
            if not (trace and trace in text):
                continue
            lines = "".join(line for line in map(_words, version.lines) if trace in line)
            for user_id, name in authors:
                is_secret = (trace, user_id) not in self._signed and viewers != {user_id}
                if is_secret and (_words(name) in lines or f" {user_id} " in lines):
                    yield f"{name} is named as the author of '{trace.strip()}'"
