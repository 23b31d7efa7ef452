"""What is read when it is asked for: the gateway, the games and the deliveries."""

from collections import Counter
from collections.abc import Iterator

from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from cogs.services import Services


class Gateway(Collector):
    def __init__(self, shard_count: int) -> None:
        self._shard_count = shard_count
        self._connected: set[int] = set()

    @property
    def is_up(self) -> bool:
        return len(self._connected) == self._shard_count

    async def on_up(self, shard_id: int) -> None:
        self._connected.add(shard_id)

    async def on_down(self, shard_id: int) -> None:
        self._connected.discard(shard_id)

    def collect(self) -> Iterator[GaugeMetricFamily]:
        yield GaugeMetricFamily("rackbot_gateway_up", "1 if every shard is up.", int(self.is_up))


class Play(Collector):
    def __init__(self, services: Services) -> None:
        self._services = services

    def collect(self) -> Iterator[GaugeMetricFamily]:
        tables = self._services.tables
        in_play = Counter(table.game.name for table in tables.by_id.values() if not table.ending)
        games = GaugeMetricFamily("rackbot_games", "Games and lobbies in play.", labels=["game"])
        for name in tables.games:
            games.add_metric([name], in_play[name])
        yield games
        yield GaugeMetricFamily(
            "rackbot_games_set_aside", "Games that cannot be read.", len(tables.unreadable)
        )

        backlog = GaugeMetricFamily(
            "rackbot_delivery_backlog", "Boards and views that are behind.", labels=["state"]
        )
        for state, count in self._services.messages.backlog().items():
            backlog.add_metric([state], count)
        yield backlog
