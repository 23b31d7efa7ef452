"""No refusal names a command or a button that the same person would then be refused.

In each phase of both games, everyone tries every command and every button that they can see. No
change to a table is stored, so each try finds the game as it was.
"""

import re

import pytest
from discord import app_commands

from bot.errors import RefusalError
from bot.tables import saving
from cogs import error_handler, refusals
from cogs.table import clicks
from tests.support import phases
from tests.support.decks import MANAGER, bring, sheet
from tests.support.people import leave, threads
from tests.support.players import king_round

COMMAND = r"`/(help|settings|\w+ [\w-]+)[^`]*`( in another| there)?"
NOT_BUTTONS = {
    "Manage Server",
    "Manage Messages",
    "Manage Events",
    "Create Event",
    "Somewhere Else",
}
"""Names in Discord's own screens."""


class WouldBeStoredError(RefusalError):
    """Stands in for a commit."""


async def empty_channel(world, friends):
    await bring(friends[0], "few", sheet("few", 2, 3))


async def racko_with_a_leaver_and_one_kicked(world, friends):
    await world.start("racko", [*friends, fourth := world.friend("Ed")])
    await leave(friends[2])
    for friend in friends[:2]:
        await friend.slash("racko kick", player=fourth.member)
    friends.append(fourth)


async def leaver_with_an_old_dm(world, friends):
    await world.start("rackare", friends, computers=1)
    await friends[1].click(world.board, "My cards")
    await leave(friends[1], "rackare")


async def full_lobby(world, friends):
    await friends[0].slash("racko start", computers=2)
    await friends[1].click(world.board, "Join")


async def challenge(world, friends):
    await friends[0].slash("racko challenge", player=friends[1].member)
    [world.channel] = threads(world)


async def after_a_point_and_a_confession(world, friends):
    await world.start("rackare", friends)
    await king_round(world, friends)
    await friends[2].tap("Confess", "1", "Confess 1 card")


def phase(name):
    game, moment = name.split()
    stop = {"racko": phases.stop_racko, "rackare": phases.stop_rackare}[game]
    return pytest.param(lambda world, friends: stop(world, friends, moment), id=name)


SITUATIONS = [
    *(empty_channel, racko_with_a_leaver_and_one_kicked, full_lobby, challenge),
    *(after_a_point_and_a_confession, leaver_with_an_old_dm),
    *map(phase, ("racko lobby", "racko taken", "racko paused", "racko motion", "rackare lobby")),
    *map(phase, ("rackare play", "rackare read", "rackare vote", "rackare short")),
    *map(phase, ("rackare haiku", "rackare finale", "rackare finished")),
]


class Trier:
    """One person, who tries things and notes which are refused."""

    def __init__(self, friend, errors, other):
        self.friend, self.world, self.errors = friend, friend.world, errors
        self.samples = {"player": other.member, "file": ("a.txt", b"Why?"), "adult": False}
        screens = (*self.world.screens(viewer=friend.id), *friend.dms)
        self.buttons = [(screen, label) for screen in screens for label in screen.enabled]

    async def refusal(self, request):
        """The answer, if it is a refusal."""
        self.errors.clear()
        result = await request
        await self.world.env.settle()
        if self.errors and not isinstance(self.errors[0], WouldBeStoredError):
            return self.world.answer(result)
        return None

    async def command(self, name, channel=None, **options):
        first, *rest = name.split()
        command = self.world.env.bot.tree.get_command(first)
        command = command.get_command(*rest) if rest else command
        given = {p.name: self.samples.get(p.name, "en") for p in command.parameters if p.required}
        channel = channel or self.world.channel
        if channel.guild is None:
            return await self.refusal(self.friend.member.user.slash(name, **given | options))
        return await self.refusal(self.friend.member.slash(channel, name, **given | options))

    async def tap(self, screen, label):
        async def send():
            button = {"custom_id": screen.buttons[label]["custom_id"], "component_type": 2}
            return self.friend.send_data(screen.stored, button)

        return await self.refusal(send())

    async def everything(self):
        """Every try. The commands that know of no game are tried only where there is none."""
        bot = self.world.env.bot
        is_empty = not self.world.screens()
        for each in bot.tree.walk_commands():
            of_a_game = each.parent and each.parent.name in bot.services.uis
            if isinstance(each, app_commands.Command) and (of_a_game or is_empty):
                yield await self.command(each.qualified_name)
            if of_a_game and is_empty:
                yield await self.command(each.qualified_name, self.friend.member.user.dm_channel)
        yield await self.command("rackare start", decks="few")
        for name in ("racko kick", "rackare kick", "racko challenge"):
            yield await self.command(name, player=self.friend.member)
        for screen, label in self.buttons:
            yield await self.tap(screen, label)

    async def dead_ends(self, answer):
        """What a refusal names or offers that is refused too."""
        for name, place in re.findall(COMMAND, answer.markdown):
            elsewhere = place and self.world.guild.create_text_channel("elsewhere")
            in_dm = answer.channel_id == self.friend.member.user.dm_channel.id
            if await self.command(name, self.friend.member.user.dm_channel if in_dm else elsewhere):
                yield f"/{name}"
        for label in answer.enabled:
            if await self.tap(answer, label):
                yield label
        for label in (
            set(re.findall(r"\*\*([A-Z][a-z ]+[A-Za-z]*)\*\*", answer.markdown)) - NOT_BUTTONS
        ):
            found = [pair for pair in self.buttons if re.fullmatch(rf"{label}( \d+)?", pair[1])]
            if not found or await self.tap(*found[-1]):
                yield label


@pytest.mark.parametrize("set_up", SITUATIONS)
async def test_no_refusal_points_to_another(world, monkeypatch, set_up):
    friends = [world.friend("Ada", permissions=MANAGER), world.friend("Bo"), world.friend("Cy")]
    await set_up(world, friends)
    errors, layout, explain = [], refusals.layout, error_handler.explain

    async def would_be_stored(*_args):
        raise WouldBeStoredError("It would have been stored.")

    monkeypatch.setattr(saving, "commit", would_be_stored)
    monkeypatch.setattr(clicks, "CLICKS_A_SECOND", 1000)
    monkeypatch.setattr(refusals, "layout", lambda *a: errors.append(a[-1]) or layout(*a))
    monkeypatch.setattr(error_handler, "explain", lambda *a: errors.append(a[-1]) or explain(*a))

    found = {}
    for friend in (*friends, world.friend("Di")):
        trier = Trier(friend, errors, world.friend("Other"))
        answers = {answer.markdown: answer async for answer in trier.everything() if answer}
        assert len(answers) >= 3
        for text, answer in answers.items():
            if dead_ends := [each async for each in trier.dead_ends(answer)]:
                found[friend.name, text] = dead_ends
    assert found == {}
