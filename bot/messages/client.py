"""The requests to Discord about one message."""

import logging
from collections.abc import Awaitable, Callable, Container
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
    """Sends, edits and deletes one message at a time. Raises only `DeliveryError`."""

    def __init__(
        self, client: discord.Client, clock: Callable[[], float], rate_limiter: RateLimiter
    ) -> None:
        self._rate_limiter = rate_limiter
        self._client = client
        self._now = clock

    def _partial(self, message: SentMessage) -> discord.PartialMessage:
        assert message.message_id is not None
        channel = self._client.get_partial_messageable(message.channel_id)
        return channel.get_partial_message(message.message_id)

    def _by_token(self, message: SentMessage) -> TokenRequests | None:
        token = message.token
        if token is None or not token.lasts(self._now()):
            return None
        return TokenRequests(self._client, token.value, original=token.original)

    async def open_dm(self, user_id: int) -> int:
        with classifying_errors():
            return (await self._client.create_dm(discord.Object(user_id))).id

    async def show(
        self,
        message: SentMessage,
        layout: Layout,
        save: Save,
        latest: Callable[[], Layout | None] = lambda: None,
        *,
        low_priority: bool = False,
    ) -> None:
        """Make the message show the layout, by sending or editing it, or by doing nothing.

        If the game moves on while the request waits its turn, `latest` gives what to show instead.
        A `low_priority` request lets all others go first.
        """
        if message.writers or message.digest == layout.digest:
            return  # Whoever is writing wakes the queues when done.
        writes, drawn = message.writes, await pictures.draw(layout, message.picture)
        slot = self._rate_limiter.slot(low_priority=low_priority)
        async with nullcontext() if self._by_token(message) else slot:
            if message.writes != writes:
                return
            layout = latest() or layout
            for attempt in pictures.attempts(message, layout, drawn=drawn):
                try:
                    await self._write(message, attempt, save)
                except RejectedError as error:
                    text = "Discord rejected a message in channel %d (%s)."
                    log.warning(text, message.channel_id, error)
                    continue
                if message.digest != attempt.digest:
                    return  # Another write overlapped this one, so the content is unknown.
                break
            message.digest = layout.digest  # This is as near to it as the message will get.

    async def _write(self, message: SentMessage, layout: Layout, save: Save) -> None:
        if message.message_id is None:
            await self._create(message, layout, save)
        if message.digest != layout.digest:
            with message.writing(layout) as attached:
                await self._edit(message, layout, attached)

    async def _create(self, message: SentMessage, layout: Layout, save: Save) -> None:
        if await self._find_answer(message):
            return
        earlier, message.maybe_sent = message.maybe_sent, True
        try:
            with message.writing(layout):
                await save()
                await self._send(message, layout)
        except DeliveryError as error:
            message.maybe_sent = earlier or isinstance(error, TemporaryError)
            raise
        if earlier:
            message.forget_contents()  # The nonce may have brought back that attempt's message.
        await save()

    async def _find_answer(self, message: SentMessage) -> bool:
        """Look for a message that was sent in answer to an interaction, with no word back."""
        if requests := self._by_token(message):
            try:
                with classifying_errors():
                    message.message_id = await requests.original_id()
            except (TokenError, RepostError):
                message.token = None
        if message.message_id is None and message.ephemeral:
            raise TokenError("the answer never arrived")
        return message.message_id is not None

    async def _send(self, message: SentMessage, layout: Layout) -> None:
        channel = self._client.get_partial_messageable(message.channel_id)
        with classifying_errors():
            sent = await channel.send(**render.sending(layout), nonce=message.nonce)
        message.message_id = sent.id

    async def follow_up(self, message: SentMessage, layout: Layout) -> None:
        """Send an ephemeral message with the token that it was given."""
        requests = self._by_token(message)
        if requests is None:
            raise TokenError("expired")
        with message.writing(layout), classifying_errors():
            message.message_id = await requests.follow_up(render.sending(layout))

    async def _edit(self, message: SentMessage, layout: Layout, attached: str | None) -> None:
        assert message.message_id is not None
        token = message.token
        if requests := self._by_token(message):
            with suppress(TokenError), classifying_errors():
                await requests.edit(message.message_id, render.editing(layout, attached))
                return
        if message.token is token:
            message.token = None
        if message.ephemeral:
            raise TokenError("expired")
        with classifying_errors():
            await self._partial(message).edit(**render.editing(layout, attached))

    async def react(self, message: SentMessage, emoji: str) -> None:
        with suppress(RejectedError), classifying_errors():
            await self._partial(message).add_reaction(emoji)
        message.reactions += (emoji,)

    async def reactions(
        self, message: SentMessage, emojis: Container[str]
    ) -> list[tuple[int, str]]:
        """Each user and emoji among the message's reactions, plain and super alike."""
        found = []
        with classifying_errors():
            fetched = await self._partial(message).fetch()
            ours = [reaction for reaction in fetched.reactions if str(reaction.emoji) in emojis]
            for reaction in ours:
                kinds = [discord.ReactionType.normal] * (reaction.normal_count > reaction.me)
                kinds += [discord.ReactionType.burst] * (reaction.burst_count > 0)
                for kind in kinds:
                    found += [(user.id, str(reaction)) async for user in reaction.users(type=kind)]
        message.reactions = tuple(str(reaction) for reaction in ours if reaction.me)
        return found

    async def delete(self, to_delete: list[SentMessage]) -> None:
        """Delete these messages. One that cannot be deleted is left where it is."""
        for message in [message for message in to_delete if not message.writers]:
            with suppress(RepostError, TokenError, RejectedError, ClosedDMsError, ChannelGoneError):
                await self._delete(message)
            if message in to_delete:
                to_delete.remove(message)

    async def _delete(self, message: SentMessage) -> None:
        found = message.message_id is not None or await self._find_answer(message)
        if message.maybe_sent and not found:
            # If the attempt got through, the same nonce returns that message.
            await self._send(message, Layout((Text("…"),), plain=True))
        if message.message_id is None:
            return
        if requests := self._by_token(message):
            with suppress(TokenError), classifying_errors():
                await requests.delete(message.message_id)
                return
        if not message.ephemeral:
            with classifying_errors():
                await self._partial(message).delete()
