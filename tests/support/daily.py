"""Playing the daily hand from its screens."""

import re

from tests.support.people import DAY
from tests.support.players import rack, slot_for


async def take_turn(friend, screen):
    """Play one sensible turn on a screen, and return what that then shows."""
    cards, take = rack(screen), next(label for label in screen.buttons if label.startswith("Take"))
    card = int(take.split()[1])
    screen = await friend.click(screen, "Draw" if slot_for(card, cards, 40) is None else take)
    card = int(re.search(r"You (?:drew|took) (\d+)", screen.text)[1])
    slot = slot_for(card, cards, 40)
    return await friend.click(screen, f"Discard {card}" if slot is None else str(cards[slot]))


async def waste_turn(friend, screen):
    screen = await friend.click(screen, "Draw")
    return await friend.click(screen, screen.enabled[-1])


async def play_out(friend, screen):
    """Play to the end. Returns the last screen, and how many turns that took."""
    turns = 0
    while "Draw" in screen.buttons:
        screen, turns = await take_turn(friend, screen), turns + 1
    return screen, turns


async def finish_daily(friend, channel=None):
    return await play_out(friend, await friend.slash("racko daily", channel))


async def next_day(world, margin=60):
    await world.wait(DAY - world.env.now().timestamp() % DAY + margin)
