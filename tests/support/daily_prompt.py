"""Playing the daily prompt from its screens."""

import re

from tests.support.daily import next_day
from tests.support.forms import open_form, send


def on_ballot(screen):
    """The line under each letter."""
    return dict(re.findall(r"(?m)^([A-D]) (.+)$", screen.text))


def cards(screen):
    return [card.lower() for card in re.findall(r"(?m)^\d (.+?)(?: ✓)?$", screen.text)]


def prompt_of(screen):
    return re.search(r"prompt\s+> (.+)", screen.text)[1]


def posts(world, channel=None):
    return [screen for screen in world.screens(channel) if "Answer" in screen.buttons]


async def vote(friend, *liked, channel=None):
    """Vote on every screen, for the first of these words that is there, or else for the first
    letter. Returns the screens, and the one that follows them."""
    screen, seen = await friend.slash("rackare daily", channel), []
    while "Skip" in screen.buttons:
        seen.append(lines := on_ballot(screen))
        wanted = (x for words in liked for x, line in lines.items() if words in line.lower())
        screen = await friend.click(screen, next(wanted, screen.enabled[0]))
    return seen, screen


async def to_prompt(friend, channel=None):
    screen = await friend.slash("rackare daily", channel)
    return await friend.click(screen, "Skip") if "Skip" in screen.buttons else screen


async def type_card(friend, screen, text):
    return await send(friend, await open_form(friend, screen, "Write"), text)


async def answer(friend, text=None, channel=None):
    """Play this written card or else the first dealt one, with no vote. Returns the card."""
    screen = await to_prompt(friend, channel)
    card = text or cards(screen)[0]
    screen = await (type_card(friend, screen, text) if text else friend.click(screen, "1"))
    assert "Your answer is in" in await friend.click(screen, "Play")
    return card


async def win(world, author, others, text=None):
    """All answer, and on the next day vote for the author's. Returns it once it has been posted."""
    card = await answer(author, text)
    for friend in others:
        await answer(friend)
    await next_day(world)
    for friend in others:
        await vote(friend, card)
    await next_day(world)
    return card


async def strike(moderator, words, label="Strike"):
    """Find the answer with these words in the moderator's list, strike it, and return the reply."""
    page = await moderator.click(await moderator.slash("rackare daily"), "Strike")
    while words not in page.text.lower():
        page = await moderator.click(page, "Next" if "Next" in page.buttons else "The last result")
    [menu] = page.menus
    [key] = [each["value"] for each in menu["options"] if words in each["label"].lower()]
    picked = await moderator.member.select(page.message, [key], custom_id=menu["custom_id"])
    return await moderator.click(moderator.world.answer(picked), label)
