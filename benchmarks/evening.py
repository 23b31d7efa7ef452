"""What a round of Rackare asks of people on phones, in simulated time.

    uv run python -m benchmarks.evening

Each phone shows the DM or the channel. Its owner stays where they are while that shows their move
or the latest news, and otherwise switches. A writer takes 10 seconds over a card, and 3 more for
each seat before theirs, and laughs at two sentences if there are buttons for it. A King takes 6
seconds over each sentence and over the pick. One kind of King keeps watching. Another puts the
phone away while the others play, until it rings. The third leaves the reading to the bot.
"""

import asyncio
import re
import tempfile
from collections import Counter
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import product
from pathlib import Path
from typing import Annotated, Any

import typer

from tests.support.world import World

ROUNDS = 8
SIZES = 3, 5, 8, 12, 20
THINKING_SECONDS, SECONDS_A_SEAT, READING_SECONDS, PICKING_UP_SECONDS = 10, 3, 6, 5
_SENTENCE = re.compile(r"^[A-T] .*$", re.MULTILINE)


class King(StrEnum):
    WATCHES = "keeps watching"
    PUTS_AWAY = "puts the phone away"
    LETS_BOT_READ = "lets the bot read"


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


def _move(view: Any, king: King) -> str | None:
    """The button that the view wants tapped next."""
    wanted = ("Play", "A") if king is King.LETS_BOT_READ else ("Play", "Next", "A")
    numbers = (label for label in view.enabled if label.isdigit())
    return next((x for x in wanted if x in view.enabled), None) or next(numbers, None)


def _has_the_news(view: Any, board: Any) -> bool:
    if sentences := _SENTENCE.findall(board.text):
        return sentences[-1] in view
    return all(words in view for words in ("Waiting for", "🏅") if words in board)


def _board(world: Any) -> Any:
    """The board, with the text of all its messages. A crowd's reading takes more than one."""
    board = world.board
    if "Rackare! ·" not in board:
        text = "\n".join(screen.text for screen in world.screens()[-4:] if not screen.pings)
        board.text = text[text.rindex("## Rackare! ·") :]
    return board


def _round(board: Any) -> int:
    return int(re.findall(r"round (\d+)", board.text)[0])


async def _play_a_second(world: Any, phone: Phone, king: King, players: int) -> None:
    now, board, view = world.env.now().timestamp(), _board(world), phone.friend.view
    is_king, rang = f"👑 {phone.friend.name} is King" in board, phone.rings(world)
    move = _move(view, king)
    if is_king and "Waiting for" in board and king is King.PUTS_AWAY:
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
            phone.due = now + 1 if not is_king and _move(phone.friend.view, king) else None
        elif not is_king:
            await _laugh(phone, view, _round(board), players)
    phone.note_screen((view if phone.in_dm else board).text, now)


async def _laugh(phone: Phone, view: Any, number: int, players: int) -> None:
    for place in (phone.seat, phone.seat + 3):
        label = f"😂 {chr(ord('A') + place % (players - 1))}"
        if label in view.enabled and (number, label) not in phone.laughed:
            phone.laughed.add((number, label))
            phone.counts["taps to laugh"] += 1
            await phone.friend.tap(label)


async def play(path: Path, players: int, king: King, rounds: int = ROUNDS) -> dict[str, float]:
    """The figures of one game. Counts are for each player and round."""
    counts, judging = Counter[str](), 0
    world: Any
    async with World(path) as world:  # type: ignore[no-untyped-call]
        world.env.short_seconds = 0.5  # or a crowd's reading would run by itself, with nobody there
        friends = world.friends(players)
        await world.start("rackare", friends, points_target=50)
        await world.wait(players)  # for every DM to arrive
        began = world.env.now().timestamp()
        phones = [Phone(friend, seat, counts) for seat, friend in enumerate(friends)]
        while _round(_board(world)) <= rounds:
            for phone in phones:
                await _play_a_second(world, phone, king, players)
            judging += "to get your buttons" in _board(world)
            await world.wait(1)
        seconds = world.env.now().timestamp() - began
    kinds = ("taps to play", "taps to laugh", "switches of screen", "notifications")
    return {kind: counts[kind] / (players * rounds) for kind in kinds} | {
        "longest with nothing new to see, in seconds": max(x.longest_blank for x in phones),
        "seconds from the last card to the pick": judging / rounds,
        "seconds a round": seconds / rounds,
    }


def main(players: Annotated[list[int] | None, typer.Option()] = None) -> None:
    for size, king in product(players or SIZES, King):
        with tempfile.TemporaryDirectory() as folder:
            figures = asyncio.run(play(Path(folder) / "rackbot.db", size, king))
        typer.echo(f"{size} people, and a King who {king}")
        for name, value in figures.items():
            typer.echo(f"  {value:6.2f} {name}")


if __name__ == "__main__":
    typer.run(main)
