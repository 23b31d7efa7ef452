"""`python -m benchmarks.large_deck`: what a lobby, a deal and a move cost, by the deck's size.

Each deck is played on a server that remembers nothing, and on one that has heard half of it.
"""

import asyncio
import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import typer

from bot.decks import shipped
from bot.decks.library import DeckLibrary
from bot.decks.model import Deck, Prompt, text_of
from bot.games.rackare.types import Options, Phase, Verb
from bot.games.types import Move
from bot.store import heard_cards
from bot.store.database import Database
from bot.store.servers import ServerSettings
from bot.tables import dealing, play, seating, snapshot
from bot.tables.manager import TableManager
from bot.tables.table import AnyTable, Ending, Person
from bot.ui import render
from cogs.channel_context import ChannelContext, DisplayRights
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


class Server:
    """One server with one deck, and the times of what is done on it."""

    table: AnyTable

    def __init__(self, database: Database, guild_id: int, deck: Deck, heard: list[str]) -> None:
        self.seconds: dict[str, list[float]] = defaultdict(list)
        self._database, self._guild_id, self._deck, self._heard = database, guild_id, deck, heard
        self._context = ChannelContext(guild_id, guild_id, ServerSettings(), "en")
        self._ui = RackareUI(library := DeckLibrary(database))
        self._manager = TableManager(database, [self._ui.game], time.time, 0, library.mixes)
        self._layouts = TableLayouts({"rackare": self._ui}, lambda table: DisplayRights())

    @contextmanager
    def _timing(self, name: str) -> Iterator[None]:
        began = time.perf_counter()
        yield
        self.seconds[name].append(time.perf_counter() - began)

    async def set_up(self) -> None:
        await self._ui.library.save(self._guild_id, "d", self._deck, adult=False, replaces=None)

    async def open(self) -> None:
        """Give the server its memory afresh, and open a lobby of six."""
        await heard_cards.delete_all(self._database, self._guild_id)
        for credit in (None, 0.1):
            cards = [(card, credit) for card in self._heard]
            await heard_cards.note_heard(self._database, self._guild_id, cards)
        with self._timing("lobby"):
            options = await self._ui.prepare(Options(points_target=50, decks=("d",)), self._context)
            guild_id = self._guild_id
            table = self._manager.lobby(self._ui.game, options, PEOPLE[0], guild_id, guild_id)
            for person in PEOPLE[1:]:
                table = seating.join(table, person)
            self.table = await self._manager.open(table)

    async def deal(self) -> None:
        """Bring the options up to date, deal, commit, and lay out the board."""
        with self._timing("deal"):
            options = await self._ui.prepare(self.table.options, self._context)
            self.table = await self._manager.change(
                self.table.id, lambda t: dealing.deal(replace(t, options=options), PEOPLE[0], now=0)
            )
            self._layouts.channel(self.table, ())

    async def close(self) -> None:
        await self._manager.end(self.table.id, Ending.ABANDONED)
        await self._manager.drop(self.table.id)

    async def move(self) -> None:
        """Apply it, commit it, and lay out its player's view and the board."""
        if not self.table.awaited:  # A round's result is up.
            self.table = await self._manager.change(
                self.table.id, lambda t: replace(t, state=t.game.go_on(t.state))
            )
        seat, move = _next_move(self.table)
        with self._timing("move"):
            self.table = await self._manager.change(
                self.table.id, lambda t: play.move(t, PEOPLE[seat], t.status.step, move, 0)
            )
            render.edit_arguments(self._layouts.private(self.table, seat, ""))
            self._layouts.channel(self.table, ())


async def _run(path: Path, deals: int, moves: int) -> None:
    database = await Database.open(path)
    servers: dict[str, Server] = {}
    for size, times in {"600": 1, "30,000": 50}.items():
        deck = _enlarged(shipped.load("en"), times)
        for name, heard in {"none": (), "half": deck.cards[::2]}.items():
            server = Server(database, len(servers) + 1, deck, [text_of(card) for card in heard])
            servers[f"{size} cards, {name} heard"] = server
            await server.set_up()
    for number in range(deals):
        for server in servers.values():
            if number:
                await server.close()
            await asyncio.create_task(server.open())  # A mix is let go when its task ends.
        for server in servers.values():
            await asyncio.create_task(server.deal())
    for _move in range(moves):
        for server in servers.values():
            await server.move()
    await database.close()
    for name, server in servers.items():
        lobby, deal = (1000 * statistics.median(server.seconds[step]) for step in ("lobby", "deal"))
        move = 1000 * statistics.mean(server.seconds["move"])
        stored = len(snapshot.dump(server.table).snapshot)
        typer.echo(
            f"{name}: {lobby:.0f} ms a lobby, {deal:.2f} a deal, {move:.2f} a move, {stored} bytes"
        )


def main(deals: int = 21, moves: int = 2000) -> None:
    """Play four games of six side by side, taking turns."""
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(_run(Path(folder) / "rackbot.db", deals, moves))


if __name__ == "__main__":
    typer.run(main)
