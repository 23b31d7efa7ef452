"""Rackare's variants, from the screens alone."""

from dataclasses import replace

from bot.decks import shipped
from tests.support.players import hand, lay
from tests.support.rackare_rules import deck


async def use_prompts(world, monkeypatch, **kind):
    """Restart the bot with a deck whose prompts all have the same `pick` and `symbol`."""
    cards = replace(shipped.load("en"), prompts=deck(**kind).prompts)
    monkeypatch.setattr(shipped, "load", lambda language: cards)
    await world.restart()


async def start_as_pros(world, friends, **options):
    await friends[0].slash("rackare start", pro=True, **options)
    for friend in friends:
        await friend.click(world.board, "Yes")
    await friends[0].click(world.board, "Deal")


def changed(before, friend):
    """The numbers of the cards that are not what they were."""
    pairs = zip(before, hand(friend.view), strict=True)
    return [number for number, (old, new) in enumerate(pairs, start=1) if old != new]


def public_text(world):
    return "\n".join(screen.text for screen in world.screens())


async def call_haiku(friends):
    for friend in friends:
        await friend.slash("rackare haiku")


async def write_poems(friends):
    return {friend: await lay(friend) for friend in friends}


async def vote_for_poets(world, votes):
    """Cast each voter's vote for a poet's poem, and wait for the count."""
    letters = {line[2:]: line[0] for line in world.board.text.splitlines()}
    for voter, poet in votes.items():
        await voter.react(world.board, letters[poet.name])
    await world.wait(5)
