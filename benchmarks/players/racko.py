"""Rack-O players, who keep their own copy of each rack and score it themselves."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from itertools import pairwise, takewhile

from benchmarks.players.party import Party, enabled_buttons, number_after
from tests.support.fake_discord.model import Channel, Json, Message, User
from tests.support.fake_discord.server import FakeDiscord


class RackoParty(Party):
    game = "racko"

    def __init__(
        self, fake: FakeDiscord, channel: Channel, users: Sequence[User], options: Json
    ) -> None:
        super().__init__(fake, channel, users, options)
        self._hands: dict[int, dict[User, list[int]]] = defaultdict(dict)
        """The racks as first seen, changed only by the players' own swaps."""
        self._swaps: set[str] = set()

    async def move(self, user: User, view: Message) -> bool:
        shown = _rack(view)
        rack = self._hands[number_after("Rack-O hand", view)].setdefault(user, shown.copy())
        buttons = enabled_buttons(view)
        label = choice(view, buttons, len(self.users))
        if label is None:
            return False
        if label.isdigit() and buttons[label] not in self._swaps:
            self._swaps.add(buttons[label])
            rack[shown.index(int(label))] = _held(view)
        return await self.tap(user, view, label)

    def points(self) -> Counter[User]:
        points: Counter[User] = Counter()
        for racks in self._hands.values():
            for user, rack in racks.items():
                rises = len(list(takewhile(lambda pair: pair[0] < pair[1], pairwise(rack))))
                points[user] += 75 if rack == sorted(rack) else 5 * (rises + 1)
        return points

    def recaps(self) -> list[str]:
        return [
            f"{user.name} wins hand {number}\n"
            for number, racks in self._hands.items()
            for user, rack in racks.items()
            if rack == sorted(rack)
        ]


def choice(view: Message, buttons: Collection[str], players: int) -> str | None:
    """Which of the lit `buttons` to tap, if any."""
    if "Draw" in buttons:
        take = next(label for label in buttons if label.startswith("Take"))
        return "Draw" if _slot_for(int(take.split()[1]), _rack(view), players) is None else take
    if not any(label.startswith(("Discard", "Cancel")) for label in buttons):
        return None
    held, rack = _held(view), _rack(view)
    slot = _slot_for(held, rack, players)
    return f"Discard {held}" if slot is None else str(rack[slot])


def _rack(view: Message) -> list[int]:
    return [int(each["label"]) for each in view.buttons if each["label"].isdigit()]


def _held(view: Message) -> int:
    return int(re.findall(r"You (?:drew|took) \*\*(\d+)", view.text)[0])


def _slot_for(card: int, rack: list[int], players: int) -> int | None:
    """Each slot is for a tenth of the numbers. A card goes to its own, if that needs one."""
    width = 2 + players
    slot = (card - 1) // width
    return None if (rack[slot] - 1) // width == slot else slot
