"""Reading a request, and writing a reply or an error."""

import json

from aiohttp import web

from tests.support.fake_discord.model import Json


def reply(body: object, status: int = 200) -> web.Response:
    # discord.py takes a body for JSON only if its type has no charset, and a 429 only with `Via`.
    headers = {"Content-Type": "application/json", "Via": "1.1 fake"}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


class ApiError(Exception):
    def __init__(self, status: int, code: int, message: str) -> None:
        self.response = reply({"code": code, "message": message}, status)


def has_files(request: web.Request) -> bool:
    return request.content_type != "application/json"


async def read_body(request: web.Request) -> Json:
    """The JSON of a request, which is one of its parts if files come with it."""
    text = await request.read()
    if has_files(request):
        # aiohttp's own parser would spool each picture to a file, and bind before the bot does.
        part = text.partition(b'name="payload_json"')[2].partition(b"\r\n\r\n")[2]
        text = part.partition(b"\r\n--")[0]
    body: Json = json.loads(text)
    return body
