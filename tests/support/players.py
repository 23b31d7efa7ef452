"""Playing both games from the screens alone."""

import re

from bot.games.rackare.phases import RESULT_SECONDS


def rack(screen):
    return [int(label) for label in screen.buttons if label.isdigit()]


def whose_turn(friends):
    [friend] = [friend for friend in friends if "Your turn" in friend.view]
    return friend


def slot_for(card, cards, highest):
    """Where a sensible player puts the card, or None."""
    home = (card - 1) * 10 // highest
    return home if (cards[home] - 1) * 10 // highest != home else None


async def racko_turn(friend):
    view = friend.view
    cards, highest = rack(view), int(re.search(r"1 to (\d+)", view.text)[1])
    [take] = [label for label in view.buttons if label.startswith("Take")]
    card = int(take.split()[1])
    if slot_for(card, cards, highest) is None:
        drawn = await friend.click(view, "Draw")
        card = int(re.search(r"You drew (\d+)", drawn.text)[1])
    else:
        await friend.click(view, take)
    slot = slot_for(card, cards, highest)
    await friend.tap(f"Discard {card}" if slot is None else str(cards[slot]))


async def finish_racko(world, friends):
    while "final standings" not in world.board:
        await racko_turn(whose_turn(friends))


def hand(screen):
    return re.findall(r"^\d (.*?)(?: 🆕)?(?: ✓)?$", screen.text, re.MULTILINE)


def king(world, friends):
    name = re.search(r"👑 (.*) is King", world.board.text)[1]
    return next(friend for friend in friends if friend.name == name)


def writers(world, friends):
    return [friend for friend in friends if friend is not king(world, friends)]


async def lay(friend):
    """Play the first cards in the hand, and return them."""
    cards = hand(friend.view)
    count = 0
    while "Play" not in friend.view.enabled:
        count += 1
        await friend.tap(str(count))
    await friend.tap("Play")
    return cards[:count]


async def lay_all(world, friends):
    return {friend: await lay(friend) for friend in writers(world, friends)}


def sentences(world):
    """The sentences read out so far, by letter."""
    text = "\n".join(screen.text for screen in world.screens()[-8:])
    return dict(re.findall(r"^([A-T]) (.*)$", text[text.rindex("Rackare! ·") :], re.MULTILINE))


def answer(sentence):
    """The card in a sentence of the plain deck."""
    return re.fullmatch(r"Plan \d+ failed because of (.+)\.", sentence)[1]


def letter_of(world, cards):
    def holds_all(sentence):
        return all(card.lower() in sentence.lower() for card in cards)

    return next(letter for letter, sentence in sentences(world).items() if holds_all(sentence))


def points(screen, friend):
    return int(re.search(rf"(?<![\w]){re.escape(friend.name)} (\d+)", screen.text)[1])


async def read_out(world, friends):
    """Have everyone play and the King read it all. Returns each writer's letter."""
    laid = await lay_all(world, friends)
    await king(world, friends).tap("Read all")
    return {friend: letter_of(world, cards) for friend, cards in laid.items()}


async def laugh(friends, letter):
    for friend in friends:
        await friend.click(friend.world.board, f"😂 {letter}")


async def past_result(world):
    """Wait while a round's result is up, if it is."""
    if "Next round" in world.board:
        await world.wait(RESULT_SECONDS)


async def king_round(world, friends, favourite=None):
    """Play a round in which the King picks `favourite`, or else the first writer. Returns who."""
    ruler = king(world, friends)
    laid = await lay_all(world, friends)
    winner = favourite if favourite in laid else next(iter(laid))
    await ruler.tap("Read all")
    await ruler.tap(letter_of(world, laid[winner]))
    await past_result(world)
    return winner
