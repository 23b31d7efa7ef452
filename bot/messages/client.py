"""The requests that bring one message about, keep it right and take it away."""

import logging
from collections.abc import Awaitable, Callable, Container, Iterable
from contextlib import nullcontext, suppress

import discord

from bot.discord_internals import TokenRequests
from bot.messages import pictures, render
from bot.messages.errors import (
    ChannelGoneError,
    ClosedDMsError,
    DeliveryError,
    RejectedError,
    RepostError,
    TemporaryError,
    TokenError,
    classifying_errors,
)
from bot.messages.layout import Layout, Text
from bot.messages.rate_limiter import RateLimiter
from bot.messages.sent import SentMessage

log = logging.getLogger(__name__)

Save = Callable[[], Awaitable[None]]


class MessageClient:
    """Every method raises only `DeliveryError`."""

    def __init__(
        self, client: discord.Client, clock: Callable[[], float], rate_limiter: RateLimiter
    ) -> None:
        self._rate_limiter = rate_limiter
        self.client = client
        self.now = clock

    def _message(self, post: SentMessage) -> discord.PartialMessage:
        assert post.message_id is not None
        channel = self.client.get_partial_messageable(post.channel_id)
        return channel.get_partial_message(post.message_id)

    def _by_token(self, post: SentMessage) -> TokenRequests | None:
        lasts = post.token and post.token.lasts(self.now())
        return TokenRequests(self.client, post.token) if post.token and lasts else None

    async def open_dm(self, user_id: int) -> int:
        with classifying_errors():
            return (await self.client.create_dm(discord.Object(user_id))).id

    async def show(
        self,
        post: SentMessage,
        layout: Layout,
        save: Save,
        latest: Callable[[], Layout | None] = lambda: None,
        *,
        patient: bool = False,
    ) -> None:
        """Make the post show the page, by sending or editing it, or by doing nothing.

        If the game moves on while the request waits its turn, `latest` gives what to show instead.
        A `patient` request lets all others go first.
        """
        if post.writers or post.digest == layout.digest:
            return  # Whoever is writing wakes the lanes when done.
        writes, drawn = post.writes, await pictures.draw(layout, post.picture)
        by_token = post.token and post.token.lasts(self.now())
        async with nullcontext() if by_token else self._rate_limiter.turn(patient=patient):
            if post.writes == writes:
                layout = latest() or layout
                await self._try(post, layout, pictures.attempts(post, layout, drawn=drawn), save)

    async def _try(
        self, post: SentMessage, layout: Layout, attempts: Iterable[Layout], save: Save
    ) -> None:
        for attempt in attempts:
            try:
                await self._write(post, attempt, save)
            except RejectedError as error:
                log.warning(
                    "Discord rejected a message in channel %d (%s).", post.channel_id, error
                )
            else:
                if post.digest != attempt.digest:
                    return
                break
        post.digest = layout.digest  # This is as near to it as the message will get.

    async def _write(self, post: SentMessage, layout: Layout, save: Save) -> None:
        if post.message_id is None:
            await self._create(post, layout, save)
        if post.digest != layout.digest:
            with post.writing(layout) as attached:
                await self._edit(post, layout, attached)

    async def _create(self, post: SentMessage, layout: Layout, save: Save) -> None:
        if await self._find_answer(post):
            return
        earlier, post.unsure = post.unsure, True
        try:
            with post.writing(layout):
                await save()
                await self._send(post, layout)
        except DeliveryError as error:
            post.unsure = earlier or isinstance(error, TemporaryError)
            raise
        if earlier:
            post.doubt()  # The nonce may have brought back that attempt's message.
        await save()

    async def _find_answer(self, post: SentMessage) -> bool:
        """Look for a message that was sent in answer to an interaction, with no word back."""
        if requests := self._by_token(post):
            try:
                with classifying_errors():
                    post.message_id = await requests.original_id()
            except (TokenError, RepostError):
                post.token = None
        if post.message_id is None and post.ephemeral:
            raise TokenError("the answer never arrived")
        return post.message_id is not None

    async def _send(self, post: SentMessage, layout: Layout) -> None:
        channel = self.client.get_partial_messageable(post.channel_id)
        with classifying_errors():
            post.message_id = (await channel.send(**render.sending(layout), nonce=post.nonce)).id

    async def follow_up(self, post: SentMessage, layout: Layout) -> None:
        """Send an ephemeral post with the token that it was given."""
        requests = self._by_token(post)
        if requests is None:
            raise TokenError("expired")
        with post.writing(layout), classifying_errors():
            post.message_id = await requests.follow_up(layout)

    async def _edit(self, post: SentMessage, layout: Layout, attached: str | None) -> None:
        assert post.message_id is not None
        token = post.token
        if requests := self._by_token(post):
            with suppress(TokenError), classifying_errors():
                await requests.edit(post.message_id, layout, attached)
                return
        if post.token is token:
            post.token = None
        if post.ephemeral:
            raise TokenError("expired")
        with classifying_errors():
            await self._message(post).edit(**render.editing(layout, attached))

    async def react(self, post: SentMessage, emoji: str) -> None:
        with suppress(RejectedError), classifying_errors():
            await self._message(post).add_reaction(emoji)
        post.reactions += (emoji,)

    async def reactions(self, post: SentMessage, emojis: Container[str]) -> list[tuple[int, str]]:
        """Each user and emoji among the post's reactions, plain and super alike."""
        found = []
        with classifying_errors():
            message = await self._message(post).fetch()
            ours = [reaction for reaction in message.reactions if str(reaction.emoji) in emojis]
            for reaction in ours:
                kinds = [discord.ReactionType.normal] * (reaction.normal_count > reaction.me)
                kinds += [discord.ReactionType.burst] * (reaction.burst_count > 0)
                for kind in kinds:
                    found += [(user.id, str(reaction)) async for user in reaction.users(type=kind)]
        post.reactions = tuple(str(reaction) for reaction in ours if reaction.me)
        return found

    async def empty(self, trash: list[SentMessage]) -> None:
        """Delete these posts. One that cannot be deleted is left where it is."""
        for post in [post for post in trash if not post.writers]:
            with suppress(RepostError, TokenError, RejectedError, ClosedDMsError, ChannelGoneError):
                await self._delete(post)
            if post in trash:
                trash.remove(post)

    async def _delete(self, post: SentMessage) -> None:
        if post.message_id is None and not await self._find_answer(post) and post.unsure:
            # If the attempt got through, the same nonce returns that message.
            await self._send(post, Layout((Text("…"),), plain=True))
        if post.message_id is None:
            return
        if requests := self._by_token(post):
            with suppress(TokenError), classifying_errors():
                await requests.delete(post.message_id)
                return
        if not post.ephemeral:
            with classifying_errors():
                await self._message(post).delete()
