"""Tables whose players sleep until the bot writes to them, and start again when a game ends."""

import asyncio
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from functools import partial

from benchmarks.load.crowd import Crowd
from benchmarks.load.stage import Stage
from benchmarks.players.party import STANDINGS, enabled_buttons, is_view
from tests.support.fake_discord.model import Channel, Json, Message, User, snowflake

NAMES = "Ada", "Bo", "Cy", "Di", "Ed", "Flo"
RETRY_SECONDS = 0.5

Deed = Callable[[], Awaitable[object]]


@dataclass(eq=False)
class Seat:
    user: User
    dm: Channel
    view: Message | None = None
    woken: asyncio.Event = field(default_factory=asyncio.Event)
    tapped: deque[str] = field(default_factory=lambda: deque(maxlen=8))
    """A view that has yet to catch up with these taps does not get them again."""


class Table(ABC):
    game: str
    size: int

    def __init__(self, stage: Stage, options: Json, guild_id: int | None = None) -> None:
        self.stage, self.options = stage, options
        self.channel = stage.fake.channels.add_channel(guild_id or snowflake())
        self.channel.watcher = self._on_public
        users = map(User, NAMES[: self.size])
        self.seats = [Seat(user, stage.fake.channels.add_user(user)) for user in users]
        for seat in self.seats:
            seat.dm.watcher = partial(self._on_private, seat)
        self.seeded = False
        """Whether its first game is in the database already."""
        self.games_ended = 0
        self._lobby: Message | None = None
        self._standings = 0
        self._ended = asyncio.Event()

    @abstractmethod
    def choose(self, seat: Seat, view: Message) -> Deed | None:
        """What this view calls for."""

    @abstractmethod
    def see(self, seat: Seat | None, message: Message, text: str) -> None:
        """Take note of a write to a player's view, or to the channel."""

    @property
    def is_dealt(self) -> bool:
        return all(seat.view for seat in self.seats)

    async def play(self, crowd: Crowd) -> None:
        await asyncio.gather(self._host(crowd), *(self._sit(crowd, seat) for seat in self.seats))

    def tap(self, seat: Seat, message: Message, custom_id: str) -> Deed | None:
        return None if custom_id in seat.tapped else partial(self.click, seat, message, custom_id)

    async def click(self, seat: Seat, message: Message, custom_id: str) -> bool:
        click = self.stage.fake.interactions.click(seat.user, message, custom_id)
        if done := await self.stage.answer(click):
            seat.tapped.append(custom_id)
        else:
            asyncio.get_running_loop().call_later(RETRY_SECONDS, seat.woken.set)
        return done

    async def _sit(self, crowd: Crowd, seat: Seat) -> None:
        while True:
            await seat.woken.wait()
            seat.woken.clear()
            if seat.view and self.choose(seat, seat.view):
                await crowd.wait(self)
                if deed := self.choose(seat, seat.view):  # The view may have changed meanwhile.
                    await deed()

    async def _host(self, crowd: Crowd) -> None:
        if not self.seeded:
            await self._open(crowd)
        old: list[Message] = []
        while True:
            await self._ended.wait()
            self._ended.clear()
            self.games_ended += 1
            for message in old:  # The bot is done with the game before the last.
                message.channel.messages.pop(message.id, None)
            channels = self.channel, *(seat.dm for seat in self.seats)
            old = [message for channel in channels for message in channel.messages.values()]
            await self._open(crowd)

    async def _open(self, crowd: Crowd) -> None:
        host, *guests = self.seats
        self._lobby = None
        while self._lobby is None:
            await crowd.wait(self)
            command = self.stage.fake.interactions.command(
                host.user, self.channel, f"{self.game} start", self.options
            )
            if not await self.stage.answer(command):
                await asyncio.sleep(RETRY_SECONDS)
        lobby: Message = self._lobby
        for seat, label in [*((guest, "Join") for guest in guests), (host, "Deal")]:
            await crowd.wait(self)
            while (button := enabled_buttons(lobby).get(label)) and not await self.click(
                seat, lobby, button
            ):
                await asyncio.sleep(RETRY_SECONDS)
                await crowd.wait(self)

    def _on_public(self, message: Message) -> None:
        text = message.text
        if "At the table" in text:
            self._lobby = message
        elif STANDINGS in text and not message.viewer and message.id > self._standings:
            self._standings = message.id
            self._ended.set()
        self.see(None, message, text)

    def _on_private(self, seat: Seat, message: Message) -> None:
        if is_view(message):
            seat.view = message
            seat.woken.set()
            self.see(seat, message, message.text)
