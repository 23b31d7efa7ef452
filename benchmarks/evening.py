"""What a round of Rackare asks of eight people on phones, in simulated time.

    uv run python -m benchmarks.evening

Each phone shows the DM or the channel. Its owner stays where they are while that shows their move
or the latest news, and otherwise switches. A writer takes 10 to 31 seconds over a card, and laughs
at two sentences if there are buttons for it. The King reads a sentence every 6 seconds. One kind
of King keeps watching. The other puts the phone away while the others play, until it rings.
"""

import asyncio
import re
import tempfile
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tests.support.world import World

PLAYERS = ROUNDS = 8
THINKING_SECONDS, SECONDS_A_SEAT, READING_SECONDS, PICKING_UP_SECONDS = 10, 3, 6, 5
_SENTENCE = re.compile(r"^[A-T] .*$", re.MULTILINE)


@dataclass
class Phone:
    friend: Any
    seat: int
    counts: Counter[str]
    in_dm: bool = False
    text: str = ""
    changed_at: float = 0
    longest_blank: float = 0
    due: float | None = None
    """When its owner makes the move that they have seen is theirs."""
    put_away: bool = False
    heard: set[int] = field(default_factory=set)
    laughed: set[tuple[int, str]] = field(default_factory=set)

    def look(self, *, in_dm: bool) -> None:
        self.counts["switches of screen"] += in_dm != self.in_dm
        self.in_dm = in_dm

    def rings(self, world: Any) -> bool:
        mentions = (each for each in world.screens() if self.friend.id in each.pings)
        new = {each.id for each in (*self.friend.dms, *mentions)} - self.heard
        self.heard |= new
        self.counts["notifications"] += len(new)
        return bool(new)

    def note_screen(self, text: str, now: float) -> None:
        if text != self.text or self.due is not None or self.put_away:
            self.text, self.changed_at = text, now
        self.longest_blank = max(self.longest_blank, now - self.changed_at)


def _move(view: Any) -> str | None:
    """The button that the view wants tapped next."""
    numbers = (label for label in view.enabled if label.isdigit())
    return next((x for x in ("Play", "Next", "A") if x in view.enabled), None) or next(
        numbers, None
    )


def _has_the_news(view: Any, board: Any) -> bool:
    if sentences := _SENTENCE.findall(board.text):
        return sentences[-1] in view
    return all(words in view for words in ("Waiting for", "🏅") if words in board)


def _round(board: Any) -> int:
    return int(re.findall(r"round (\d+)", board.text)[0])


async def _play_a_second(world: Any, phone: Phone, *, king_watches: bool) -> None:
    now, board, view = world.env.now().timestamp(), world.board, phone.friend.view
    is_king, move, rang = f"{phone.friend.name} is King" in board, _move(view), phone.rings(world)
    if is_king and "Waiting for" in board and not king_watches:
        phone.put_away = True
    elif phone.put_away and rang:
        phone.put_away, phone.due = False, now + PICKING_UP_SECONDS
    if not phone.put_away:
        phone.look(in_dm=bool(move) or (phone.in_dm and _has_the_news(view, board)))
        if move and phone.due is None:
            thinking = THINKING_SECONDS + SECONDS_A_SEAT * phone.seat
            phone.due = now + (READING_SECONDS if is_king else thinking)
        if move and phone.due is not None and now >= phone.due:
            await phone.friend.tap(move)
            phone.counts["taps to play"] += 1
            phone.due = now + 1 if not is_king and _move(phone.friend.view) else None
        elif not is_king:
            await _laugh(phone, view, _round(board))
    phone.note_screen((view if phone.in_dm else board).text, now)


async def _laugh(phone: Phone, view: Any, number: int) -> None:
    for place in (phone.seat, phone.seat + 3):
        label = f"😂 {chr(ord('A') + place % (PLAYERS - 1))}"
        if label in view.enabled and (number, label) not in phone.laughed:
            phone.laughed.add((number, label))
            phone.counts["taps to laugh"] += 1
            await phone.friend.tap(label)


async def play(path: Path, *, king_watches: bool) -> dict[str, float]:
    """The figures of one game. Counts are for each player and round."""
    counts = Counter[str]()
    world: Any
    async with World(path) as world:  # type: ignore[no-untyped-call]
        friends = world.friends(PLAYERS)
        await world.start("rackare", friends, points_target=50)
        began = world.env.now().timestamp()
        phones = [Phone(friend, seat, counts) for seat, friend in enumerate(friends)]
        while _round(world.board) <= ROUNDS:
            for phone in phones:
                if _round(world.board) <= ROUNDS:
                    await _play_a_second(world, phone, king_watches=king_watches)
            await world.wait(1)
        seconds = world.env.now().timestamp() - began
    kinds = ("taps to play", "taps to laugh", "switches of screen", "notifications")
    return {kind: counts[kind] / (PLAYERS * ROUNDS) for kind in kinds} | {
        "longest with nothing new to see, in seconds": max(x.longest_blank for x in phones),
        "seconds a round": seconds / ROUNDS,
    }


def main() -> None:
    for king, watches in (("keeps watching", True), ("puts the phone away", False)):
        with tempfile.TemporaryDirectory() as folder:
            figures = asyncio.run(play(Path(folder) / "rackbot.db", king_watches=watches))
        print(f"A King who {king}")  # noqa: T201
        for name, value in figures.items():
            print(f"  {value:6.2f} {name}")  # noqa: T201


if __name__ == "__main__":
    main()
