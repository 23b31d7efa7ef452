"""Discord's rate limits. An interaction's token has its own, and is outside the others."""

import time
from collections import Counter, defaultdict
from dataclasses import dataclass

from aiohttp import web
from aiohttp.typedefs import Handler

from tests.support.fake_discord.api import reply


@dataclass
class Bucket:
    limit: int
    seconds: float
    used: int = 0
    resets: float = 0

    @property
    def reset_after(self) -> float:
        return max(0, self.resets - time.monotonic())

    def take(self) -> bool:
        if not self.reset_after:
            self.used, self.resets = 0, time.monotonic() + self.seconds
        self.used += 1
        return self.used <= self.limit

    def headers(self, name: str) -> dict[str, str]:
        return {
            "X-RateLimit-Bucket": name,
            "X-RateLimit-Limit": str(self.limit),
            "X-RateLimit-Remaining": str(max(0, self.limit - self.used)),
            "X-RateLimit-Reset": f"{time.time() + self.reset_after:.3f}",
            "X-RateLimit-Reset-After": f"{self.reset_after:.3f}",
        }


def too_many(retry_after: float, scope: str) -> web.Response:
    is_global = scope == "global"
    body = {"message": "Slow down.", "retry_after": retry_after, "global": is_global}
    response = reply(body, 429)
    response.headers.update({"Retry-After": str(int(retry_after) + 1), "X-RateLimit-Scope": scope})
    if is_global:
        response.headers["X-RateLimit-Global"] = "true"
    return response


class Limits:
    def __init__(self) -> None:
        self.enforced = True
        self.counts: Counter[str] = Counter()
        self._global = Bucket(50, 1)
        self._tokens: dict[str, Bucket] = defaultdict(lambda: Bucket(5, 2))
        self._channels: dict[str, dict[str, Bucket]] = defaultdict(
            lambda: {
                "POST": Bucket(5, 5),
                "PATCH": Bucket(5, 5),
                "DELETE": Bucket(5, 5),
                "GET": Bucket(5, 1),
                "PUT": Bucket(1, 0.25),  # a reaction
            }
        )

    @web.middleware
    async def middleware(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        by_token = "token" in request.match_info
        self.counts["by token" if by_token else "counted"] += 1
        if not self.enforced:
            return await handler(request)
        if by_token:
            bucket = self._tokens[request.match_info["token"]]
            return await self._within(bucket, "token", request, handler)
        if not self._global.take():
            self.counts["over the global limit"] += 1
            return too_many(self._global.reset_after, "global")
        if "channel" not in request.match_info:
            return await handler(request)
        bucket = self._channels[request.match_info["channel"]][request.method]
        return await self._within(bucket, "channel", request, handler)

    async def _within(
        self, bucket: Bucket, owner: str, request: web.Request, handler: Handler
    ) -> web.StreamResponse:
        """Handle a request if the bucket of its channel or token has room."""
        if bucket.take():
            response = await handler(request)
        else:
            self.counts[f"over a {owner}'s limit"] += 1
            response = too_many(bucket.reset_after, "user")
        response.headers.update(bucket.headers(f"{owner}-{request.method}"))
        return response
