"""Games written straight into the database, well past their first hand or round."""

import asyncio
import random
import secrets
import time
from collections.abc import Sequence
from dataclasses import replace

from benchmarks.load.stage import Stage
from benchmarks.load.tables import Table
from bot.decks.library import DeckLibrary
from bot.games.rackare import computer as rackare_player
from bot.games.rackare import types as rackare
from bot.games.rackare.game import Rackare
from bot.games.rackare.types import Phase, Verb
from bot.games.racko import computer as racko_player
from bot.games.racko import types as racko
from bot.games.racko.game import Racko
from bot.games.types import Level, Move
from bot.messages.sent import SENT_MESSAGES, SentMessages
from bot.store import games as stored_games
from bot.store.database import Database
from bot.tables import dealing, play, seating, snapshot
from bot.tables.manager import TableManager
from bot.tables.table import AnyTable, Person
from tests.support.fake_discord.process import DATABASE

POSITIONS = 200
"""So many are played out for each game. Further tables repeat them."""
SPREAD = {"racko": 150, "rackare": 30}
"""The most steps played beyond the first hand or round: a few more of them."""


async def seed(stage: Stage, tables: Sequence[Table]) -> None:
    """The bot posts the messages of these games when it takes them up. It need open no DM."""
    database = await Database.open(stage.folder / DATABASE)
    try:
        library = DeckLibrary(database)
        await library.load()
        server_decks = await library.server_decks(0)
        deck = await library.mix(server_decks, server_decks.defaults((), "en", adult=False))
        options = {
            "racko": racko.Options(points_target=5000),
            "rackare": rackare.Options(deck=deck),
        }
        manager = TableManager(database, [Racko(), Rackare(library.versions)], time.time, seed=0)
        chance = random.Random(0)
        positions: dict[tuple[str, int], AnyTable] = {}
        rows = []
        for number, table in enumerate(tables):
            key = table.game, number % POSITIONS
            if key not in positions:
                positions[key] = _played(_dealt(manager, table, options[table.game]), chance)
            rows.append(snapshot.dump(_moved(positions[key], table)))
            table.seeded = True
        async with library.mixes.transaction(used=[deck]) as transaction:
            await stored_games.save_in(transaction, rows)
        await asyncio.gather(
            *(
                stored_games.save_sent_messages(database, row.id, _record(table))
                for row, table in zip(rows, tables, strict=True)
            )
        )
    finally:
        await database.close()


def _record(table: Table) -> str:
    """A record of sent messages that holds only each player's DM channel."""
    sent = SentMessages()
    for seat in table.seats:
        sent.player(seat.user.id).dm_channel_id = seat.dm.id
    return SENT_MESSAGES.dump_json(sent).decode()


def _dealt(manager: TableManager, table: Table, options: object) -> AnyTable:
    opener, *guests = (Person(seat.user.id, seat.user.name) for seat in table.seats)
    game = manager.lobby(
        manager.games[table.game], options, opener, table.channel.guild_id, table.channel.id
    )
    for guest in guests:
        game = seating.join(game, guest)
    return play.advance(dealing.deal(game, opener, time.time()), time.time())


def _played(game: AnyTable, chance: random.Random) -> AnyTable:
    while game.status.round == 1:
        game = _step(game, chance)
    for _ in range(chance.randrange(SPREAD[game.game.name])):
        game = _step(game, chance)
    return game


def _step(game: AnyTable, chance: random.Random) -> AnyTable:
    """A turn of Rack-O, or a tap of Rackare."""
    assert game.status.wait is not None
    if not game.status.wait.seats:
        return play.advance(replace(game, state=game.game.go_on(game.state)), time.time())
    seat = game.status.wait.seats[0]
    view = game.game.private(game.state, seat)
    if game.game.name == "racko":
        game = _move(game, seat, racko_player.choose(view, Level.EASY))
        move = racko_player.choose(game.game.private(game.state, seat), Level.EASY)
    elif view.public.phase is Phase.READ:
        move = Move(Verb.READ_ALL)
    elif view.public.phase is Phase.JUDGE:
        move = Move(Verb.CHOOSE, (0,))
    else:
        move = rackare_player.choose(view, chance)
    return _move(game, seat, move)


def _move(game: AnyTable, seat: int, move: Move) -> AnyTable:
    player, now = game.players[seat], time.time()
    assert player.user_id is not None
    person = Person(player.user_id, player.name)
    return play.advance(play.move(game, person, game.status.step, move, now), now)


def _moved(game: AnyTable, table: Table) -> AnyTable:
    """The same position, with this table's channel and people."""
    pairs = zip(game.players, table.seats, strict=True)
    return replace(
        game,
        id=secrets.token_hex(8),
        guild_id=table.channel.guild_id,
        channel_id=table.channel.id,
        host=table.seats[0].user.id,
        players=tuple(replace(player, user_id=seat.user.id) for player, seat in pairs),
    )
