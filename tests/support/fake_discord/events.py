"""A server's scheduled events: making one, starting it, and listing who is interested."""

from collections.abc import Sequence

from aiohttp import web
from discord import EntityType, EventStatus
from discord.utils import utcnow

from tests.support.fake_discord.api import reply
from tests.support.fake_discord.guilds import Guilds
from tests.support.fake_discord.model import Channel, Json, User, snowflake


class Events:
    def __init__(self, guilds: Guilds) -> None:
        self._guilds = guilds
        self._interested: dict[str, Sequence[User]] = {}

    def routes(self) -> list[web.RouteDef]:
        return [web.get("/guilds/{guild}/scheduled-events/{event}/users", self._users)]

    def add(self, channel: Channel, interested: Sequence[User]) -> Json:
        """Schedule an event on a channel's server."""
        assert channel.guild is not None
        event: Json = {
            "id": str(snowflake()),
            "guild_id": str(channel.guild_id),
            "name": "Cards",
            "entity_type": EntityType.external.value,
            "scheduled_start_time": utcnow().isoformat(),
            "status": EventStatus.scheduled.value,
        }
        channel.guild.events.append(event)
        self._interested[event["id"]] = interested
        self._guilds.dispatch_about(channel, "GUILD_SCHEDULED_EVENT_CREATE", event.copy())
        return event

    def start(self, channel: Channel, event: Json) -> None:
        event["status"] = EventStatus.active.value
        self._guilds.dispatch_about(channel, "GUILD_SCHEDULED_EVENT_UPDATE", event.copy())

    async def _users(self, request: web.Request) -> web.Response:
        users = self._interested[request.match_info["event"]]
        return reply([{"user": user.json(), "member": user.member_json()} for user in users])
