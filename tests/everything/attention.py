"""How likely the members are to try each command and button. It knows none of them by name."""

import re
from collections import Counter
from functools import lru_cache
from itertools import islice

from discord import ButtonStyle

from tests.everything.client import kind_of

MESSAGES_IN_VIEW = 8
"""How many of the freshest messages an ordinary tap is aimed at."""
GAME_ID = "[0-9a-f]{16}"
"""How a game is named in the ids of its buttons."""
GAME_SHARE = 0.65
"""No game is taken up while games have had more than this share of the actions."""
IN_GAMES = "in games"
STYLE_WEIGHTS = {ButtonStyle.success.value: 12, ButtonStyle.primary.value: 6}


def pick(rng, weights):
    return rng.choices(list(weights), list(weights.values()))[0]


class Attention:
    """The members keep to one group of commands for a while, and to a game that this opens.

    Each group gets a share of the time that follows its number of commands.
    """

    def __init__(self, rng, client):
        self._rng, self._client = rng, client
        self.tried = Counter()
        """How often each command, and each kind of button, menu and form, has been used."""
        self.game = ""
        """The id of the game that the members are keeping to, if any."""
        self._sizes = Counter(name.split()[0] for name in sorted(client.registered()))
        self._group, self._actions_left, self._known_games = "", 0, set()
        self._last_answer = None
        self._spent, self._repeats, self._edits = Counter(), Counter(), Counter()

    def _games_in_view(self):
        """The id of each game that has a fresh message, with that message."""
        fresh = islice(self._client.on_screen(), MESSAGES_IN_VIEW)
        return {game: each.message for each in fresh for game in re.findall(GAME_ID, each.ids)[:1]}

    def next_action(self):
        """Take up a new game, or another group once the present one has had its time."""
        if not self.game and self._spent[IN_GAMES] <= GAME_SHARE * self._spent.total():
            self._take_up_a_game()
        if self._actions_left <= 0:
            self._repeats.clear()
            shares = {g: (size / (10 + self._spent[g])) ** 2 for g, size in self._sizes.items()}
            self.game, self._group, self._actions_left = "", pick(self._rng, shares), 15
        self._actions_left -= 1
        self._spent[IN_GAMES if self.game else self._group] += 1

    def _take_up_a_game(self):
        """Prefer a new game, and one that all can see to one like the daily hand."""
        for game, message in self._games_in_view().items():
            chance = 0.01 if game in self._known_games else 0.15 if message.is_ephemeral else 1
            self._known_games.add(game)
            if self._rng.random() < chance:
                self.game, self._actions_left = game, 150
                return

    def note_idleness(self):
        """Note that nothing was worth a tap, which soon ends the interest in a game."""
        self._actions_left -= 15 if self.game else 0

    def note_tap(self, member, control):
        self.tried[kind_of(control["custom_id"])] += 1
        self._repeats.update([_identity(control), (member.id, _identity(control))])

    def note_edit(self, custom_id):
        """Note that a tap was answered by changing its message, and so was not refused."""
        self._edits[kind_of(custom_id)] += 1

    def _novelty(self, kind):
        return 30 / (1 + self.tried[kind]) ** 3

    def command(self, offered):
        """Prefer the present group, commands that are seldom run, and those with many options."""
        weights = {
            name: (1 + len(command.get("options", ())) + self._novelty(f"/{name}"))
            * (10 if name.split()[0] == self._group else 1)
            for name, command in offered.items()
        }
        return pick(self._rng, weights)

    def taps_in(self, version, members):
        """Each member's tap on each control, as a weight and (member, message, control).

        Rare kinds are preferred, then kinds that tend to work, and what nobody has tapped lately.
        """
        viewers = [member for member in version.viewers if member in members]
        reactions = ((each, 20 / len(version.reactions)) for each in version.reactions)
        for control, appeal in (*_appeal(version), *reactions):
            kind, key = kind_of(control["custom_id"]), _identity(control)
            success_rate = (3 + self._edits[kind]) / (3 + self.tried[kind])
            liking = appeal * (self._novelty(kind) + success_rate)
            for member in viewers:
                repeats = self._repeats[member.id, key] + self._repeats[key] / 4
                yield liking / len(viewers) / (1 + repeats) ** 2, (member, version.message, control)

    def follow_up(self):
        """Perhaps a tap on a private answer that has just come, above all one of a rare kind."""
        newest = next(self._client.on_screen(), None)
        if newest and newest.message.is_ephemeral and newest is not self._last_answer:
            self._last_answer = newest
            weights, taps = zip(*self.taps_in(newest, newest.viewers), strict=True)
            is_rare = all(self.tried[kind_of(each["custom_id"])] < 15 for each in newest.controls)
            if self._rng.random() < min(0.9 if is_rare else 0.3, sum(weights) / 3):
                return self._rng.choices(taps, weights)[0]
        return None

    def tap(self, members, game, idleness):
        """A tap on a fresh message of a game, or None, whose weight is `idleness`."""
        wanted = (version for version in self._client.on_screen() if game in version.ids)
        taps, weights = [None], [idleness]
        for age, version in enumerate(islice(wanted, MESSAGES_IN_VIEW)):
            found = list(self.taps_in(version, members))
            scale = 8 / max(8, sum(weight for weight, _tap in found)) / (2 + age)
            taps += [tap for _weight, tap in found]
            weights += [weight * scale for weight, _tap in found]
        return self._rng.choices(taps, weights)[0] if any(weights) else None


def _identity(control):
    """A button that has changed its colour is worth another try."""
    return control["custom_id"], control.get("style")


@lru_cache(maxsize=64)
def _appeal(version):
    """Each control with a weight.

    The first button of a colour tends to take a game forward, as does one with a number on it.
    """
    weights, suited, styles = [], _suited_button(version), Counter()
    for control in version.controls:
        styles[style := control.get("style")] += 1
        if control is suited:
            weights.append(150)
        elif style in STYLE_WEIGHTS:
            weights.append(STYLE_WEIGHTS[style] / (1 if styles[style] == 1 else 4))
        else:
            weights.append(1.5 if control.get("label", "1").isdigit() else 0.3)
    return list(zip(version.controls, weights, strict=True))


def _suited_button(version):
    """The members' one skill, without which none would ever finish a hand of Rack-O.

    Among ten numbered buttons, they favour the one whose place suits the last number in bold.
    """
    numbered = [each for each in version.controls if each.get("label", "").isdigit()]
    if len(numbered) != 10 or not (bold := re.findall(r"\*\*(\d+)\*\*", version.text)):
        return None
    highest = max(40, *(int(each["label"]) for each in numbered))
    return numbered[min(9, (int(bold[-1]) - 1) * 10 // highest)]
