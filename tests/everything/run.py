"""One seed's run: the server, the members' actions, and the checks."""

import logging
import random

import pytest
from simcord.backend import serializers

from tests.everything import oracle
from tests.everything.client import Client
from tests.everything.members import Members
from tests.everything.record import REMOVALS, Record
from tests.everything.repeatable import make_repeatable
from tests.everything.restrictions import Restrictions
from tests.everything.rude import Rude
from tests.everything.rules import Rules
from tests.everything.scenes import Scenes
from tests.support.decks import MANAGER
from tests.support.events import Events, link
from tests.support.forms import MODERATOR
from tests.support.people import DAY, MINUTE
from tests.support.server import private_channel
from tests.support.troubles import Troubles
from tests.support.world import World

ACTIONS = 480
"""How many actions are chosen at random. The rude member's scenes come on top."""
SCENES = 7
ACTIONS_SHOWN = 40
ANSWER_SECONDS = 3
APOLOGIES = ("Something went wrong", "Något gick fel")
TAPS_TO_MOVE_ON = 150
DAYS_TO_END = 90


def _keep_age_restrictions(world, monkeypatch):
    """Mark the age-restricted channel in the list of channels that a restarted bot gets too."""
    payload = serializers.channel_payload

    def with_restriction(backend, channel, *args, **kwargs):
        restricted = world.age_restricted.get(channel.id, False)
        return {**payload(backend, channel, *args, **kwargs), "nsfw": restricted}

    monkeypatch.setattr(serializers, "channel_payload", with_restriction)


class Run:
    def __init__(self, world, seed, monkeypatch):
        self._world, self._seed, self._faults = world, seed, []
        self._troubles = Troubles(world, monkeypatch)
        self._events = Events(world, monkeypatch)
        # No card has one of these names in it.
        friends = [manager := world.friend("Quilla", permissions=MANAGER)]
        friends += [moderator := world.friend("Mordo", permissions=MODERATOR)]
        friends += [closed := world.friend("Klosa")]
        friends += [swede := world.friend("Svenne", permissions=MANAGER)]
        friends += [world.friend("Ordo"), rude := world.friend("Rudo")]
        self._troubles.close_dms(closed)
        self._closed_dm = closed.member.user.dm_channel
        swede.locale = "sv-SE"
        _keep_age_restrictions(world, monkeypatch)
        self.secrets = oracle.Secrets(world)
        self.client = Client(world, friends, monkeypatch, self._read)
        self.members = Members(rng := random.Random(seed), self.client, self._restart)
        self._insiders = [friend for friend in friends if friend not in {manager, closed}]
        restrictions = Restrictions(rude, self.members.note)
        record = Record(self.client, restrictions, [manager, swede], moderator)
        self.rules = Rules(self.client, record)
        self._rude = Rude(rng, rude, self.members, record, self.secrets, self._check)
        self._scenes = Scenes(rng, self._rude, record)

    async def _restart(self):
        self._world.seed = f"{self._world.seed}+"  # Or the new bot would repeat the first's deals.
        await self._world.restart()

    def note_error(self, record):
        self._faults.append(f"Logged as an error: {logging.Formatter().format(record)}")

    def _read(self, version):
        """Judge a message as it is written. This runs inside the bot's request, so cannot raise."""
        found = [f"Shown early: {leak}" for leak in self.secrets.leaks(version)[:1]]
        if any(apology in version.text for apology in APOLOGIES):
            found.append("Told that something went wrong")
        self._faults += [f"{each}, in {version.message.id}:\n{version.text}" for each in found]

    async def _check(self):
        sent = self.members.sent
        is_removing = any(each.kind in REMOVALS for each in self.client.sent)
        if is_removing or not all(record.responded for record in sent):
            await self._world.wait(ANSWER_SECONDS)
        if any(record.loading for record in sent):
            await self._world.wait(MINUTE)
        self._faults += [f"Unanswered: {r}" for r in sent if r.loading or not r.responded]
        sent.clear()
        self._faults += self.rules.broken()
        self._world.env.raise_errors()
        assert not self._faults, "\n\n".join(self._faults)

    async def play(self, actions, scenes):
        world = self._world
        await world.restrict_age(True)
        world.channel = world.guild.create_text_channel("family")
        for name in ("lounge", "attic", "porch"):
            world.guild.create_text_channel(name)
        await private_channel(world, self._insiders)
        night = await self._events.make("Aqua eve", after=MINUTE, lasts=DAY // 2, every=DAY)
        await night.interest(*self.client.members)
        await link(self.client.members[0], night)
        played = 0
        for action in range(actions):
            # A scene can take a day, which would end the game that the members are keeping to.
            if played < scenes * action / actions and not self.members.keep_to_a_game:
                await self._scenes.play_next()
                played += 1
            await self.members.act()
            await self._check()
            await self._rude.write_if_asked()
        for _scene in range(played, scenes):
            await self._scenes.play_next()
        for table_id, channel_id in oracle.in_play(world).items():
            if channel_id != self._closed_dm.id:  # There a lost view takes a command to get back.
                await self._check_moves_on(table_id)
        await night.delete()
        await self._check_all_ends()

    async def _check_moves_on(self, table_id):
        """The players can take a game past its present wait, by tapping its messages."""
        world, before = self._world, oracle.position(self._world, table_id)
        for _tap in range(TAPS_TO_MOVE_ON):
            if before is None or oracle.position(world, table_id) != before:
                return
            players = oracle.seated(world, table_id)
            await self.members.play_on(players, table_id)
            await self._check()
        raise AssertionError(f"Stuck: no tap takes the game {table_id} past {before}")

    async def _check_all_ends(self):
        """Left alone, every table ends and is shown so, and the bot then writes nothing more."""
        world, requests = self._world, self._troubles.requests
        self.members.story.append("everyone goes away")
        for _day in range(DAYS_TO_END):
            if oracle.tables(world):
                await world.wait(DAY)
        await self._check()
        assert not (left := list(oracle.tables(world))), f"Stuck: these tables never end: {left}"
        await world.wait(2 * DAY)  # The daily prompt's last posts.
        requests.clear()
        await world.wait(2 * DAY)
        await self._check()
        writes = [request for request in requests if request.channel]
        assert not writes, f"Stuck: the bot goes on sending, such as {writes[0]}"


async def run_seed(folder, seed, actions=ACTIONS, scenes=SCENES):
    """Play one seed to its end, and return the run. A failure shows the last actions."""
    with pytest.MonkeyPatch.context() as monkeypatch:
        make_repeatable(monkeypatch, seed)
        world = World(folder / f"{seed}.db", seed)
        world.env.short_seconds = 0  # Members act while edits that the bot has put off are due.
        async with world:
            run = Run(world, seed, monkeypatch)
            errors = logging.Handler(logging.ERROR)
            errors.emit = run.note_error
            logging.getLogger().addHandler(errors)
            try:
                await run.play(actions, scenes)
            except Exception as error:
                error.add_note("\n".join(["", *run.members.story[-ACTIONS_SHOWN:]]))
                error.add_note(
                    f"Replay: SEEDS={seed} python3 dev.py test tests/everything -k holds"
                )
                raise
            finally:
                logging.getLogger().removeHandler(errors)
    return run
