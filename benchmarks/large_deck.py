"""`python -m benchmarks.large_deck`: a move's cost with the shipped deck and a large one."""

import asyncio
import statistics
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import typer

from bot.decks import shipped
from bot.decks.library import DeckLibrary
from bot.decks.model import Deck, Prompt
from bot.games.rackare.game import Rackare
from bot.games.rackare.types import Options, Phase, Verb
from bot.games.types import Move
from bot.messages import render
from bot.store.database import Database
from bot.tables import play, seating, snapshot
from bot.tables.manager import TableManager
from bot.tables.table import AnyTable, Person
from cogs.channel_context import DisplayRights
from cogs.rackare.ui import RackareUI
from cogs.table.layouts import TableLayouts

PEOPLE = [Person(number, f"Player {number}") for number in range(1, 7)]


def _enlarged(deck: Deck, times: int) -> Deck:
    copies = range(times)
    return Deck(
        tuple(Prompt(f"{n} {each.text}", each.pick) for n in copies for each in deck.prompts),
        tuple(f"{answer} {n}" for n in copies for answer in deck.answers),
    )


def _next_move(table: AnyTable) -> tuple[int, Move]:
    assert table.status.wait is not None
    seat = table.status.wait.seats[0]
    view = table.game.private(table.state, seat)
    if view.public.phase is not Phase.PLAY:
        reading = view.public.phase is Phase.READ
        return seat, Move(Verb.READ_ALL) if reading else Move(Verb.CHOOSE, (0,))
    if len(view.picks) == view.public.pick:
        return seat, Move(Verb.PLAY, tuple(card.id for card in view.picks))
    return seat, Move(Verb.PICK, (view.hand[len(view.picks)].id,))


class Game:
    def __init__(self, manager: TableManager, screens: TableLayouts, table: AnyTable) -> None:
        self.manager, self.screens, self.table = manager, screens, table
        self.seconds: list[float] = []

    async def move(self) -> None:
        """Apply it, commit it, and lay out its player's view and the board."""
        if not self.table.awaited:  # A round's result is up.
            self.table = await self.manager.change(
                self.table.id, lambda t: replace(t, state=t.game.go_on(t.state))
            )
        seat, move = _next_move(self.table)
        began = time.perf_counter()
        self.table = await self.manager.change(
            self.table.id, lambda t: play.move(t, PEOPLE[seat], t.status.step, move, 0)
        )
        render.editing(self.screens.private(self.table, seat, ""))
        self.screens.channel(self.table, ())
        self.seconds.append(time.perf_counter() - began)


async def _run(path: Path, moves: int) -> None:
    database = await Database.open(path)
    decks = {"600": shipped.load("en"), "30,000": _enlarged(shipped.load("en"), 50)}
    rackare = Rackare(decks)
    manager = TableManager(database, [rackare], time.time, seed=0)
    screens = TableLayouts(
        {"rackare": RackareUI(DeckLibrary(database))}, lambda table: DisplayRights()
    )
    games = {}
    for channel_id, name in enumerate(decks):
        table = manager.lobby(rackare, Options(name, points_target=50), PEOPLE[0], 1, channel_id)
        for person in PEOPLE[1:]:
            table = seating.join(table, person)
        games[name] = Game(manager, screens, await manager.open(seating.deal(table, PEOPLE[0])))
    for _move in range(moves):
        for game in games.values():
            await game.move()
    await database.close()
    for name, game in games.items():
        mean, size = 1000 * statistics.mean(game.seconds), len(snapshot.dump(game.table).snapshot)
        typer.echo(f"{name} cards: {mean:.2f} ms a move, {size} bytes stored")


def main(moves: int = 2000) -> None:
    """Play two games of six side by side, taking turns."""
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(_run(Path(folder) / "rackbot.db", moves))


if __name__ == "__main__":
    typer.run(main)
