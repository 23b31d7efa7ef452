"""The application's own emoji."""

import re

from aiohttp import web

from tests.support.fake_discord.api import ApiError, read_body, reply
from tests.support.fake_discord.model import Json, snowflake


class Emoji:
    def __init__(self) -> None:
        self.held: dict[str, Json] = {}

    def routes(self) -> list[web.RouteDef]:
        path = "/applications/{application}/emojis"
        return [web.get(path, self._list), web.post(path, self._upload)]

    def add(self, name: str) -> Json:
        return self.held.setdefault(name, {"id": str(snowflake()), "name": name})

    async def _list(self, request: web.Request) -> web.Response:
        return reply({"items": list(self.held.values())})

    async def _upload(self, request: web.Request) -> web.Response:
        name = (await read_body(request))["name"]
        if name in self.held or not re.fullmatch(r"\w{2,32}", name, re.ASCII):
            raise ApiError(400, 50035, "Invalid Form Body: name")
        return reply(self.add(name))
