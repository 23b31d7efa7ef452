"""The deck that tests play with, and decks as an admin brings them."""

from contextlib import asynccontextmanager
from unittest.mock import patch

import discord

from bot.decks import shipped
from bot.decks.files import read
from bot.decks.model import Deck, Prompt, Symbol
from tests.support.forms import again

MANAGER = discord.Permissions(manage_guild=True)
PLAIN = Deck(
    tuple(Prompt(f"Plan {n} failed because of ___.", 1, Symbol.PENALTY) for n in range(100, 160)),
    tuple(f"thing {n}" for n in range(700, 950)),
)
"""Cards that differ only in a number, so that no test can depend on which are dealt.

Every prompt has the same symbol, since a deck with none gets symbols by lot in a pro game.
"""


def default_answers(language):
    boxes = map(shipped.load, shipped.boxes(language))
    return {answer.lower() for box in boxes for answer in box.answers}


def sheet(word, prompts=12, answers=40):
    rows = [f"Prompt {n} of {word}: ___.,{word} {n}" for n in range(prompts)]
    rows += [f",{word} {n}" for n in range(prompts, answers)]
    return "\n".join(["prompt,answer", *rows]).encode()


async def offer(admin, name, content=None, adult=False):
    """Attach a file, and return what the bot says of it."""
    file = (f"{name}.csv", sheet(name) if content is None else content)
    return await admin.slash("decks import", file=file, adult=adult)


def _read_here(contents, _language, kind):
    return read(*contents, kind=kind)


async def bring(admin, name, content=None, adult=False):
    """Import a deck. It is read in this process, since starting a child takes most of the time."""
    with patch("cogs.decks.importing.read_in_subprocess", _read_here):
        preview = await offer(admin, name, content, adult)
    await admin.click(preview, preview.enabled[0])
    return again(admin.world, preview)


@asynccontextmanager
async def before_it_shipped(world, name):
    """Run the bot without this shipped deck, and afterwards restart it with all of them."""
    before = {each: file for each, file in shipped.files().items() if each != name}
    with patch.object(shipped, "files", lambda: before):
        await world.restart()
        yield
    await world.restart()


async def start_adult_game(world, friends, **options):
    """Deal the adult deck "chili" in an age-restricted channel, and open everyone's cards there."""
    await world.restrict_age(True)
    await bring(world.friend("Admin", permissions=MANAGER), "chili", adult=True)
    await world.start("rackare", friends, decks="chili", **options)
    for friend in friends:
        await friend.click(world.board, "My cards")


async def suggested(friend, command, option, typed, **filled):
    choices = await friend.member.autocomplete(
        friend.world.channel, command, option, typed, **filled
    )
    return [choice["value"] for choice in choices]


def longest_deck():
    prompts = [f"{n:03} ___ or ___ or ___ {'p' * 960}." for n in range(12)]
    rows = (f"{prompts[n] if n < 12 else ''},{n:03} {'a' * 276}" for n in range(200))
    return "\n".join(["prompt,answer", *rows]).encode()
