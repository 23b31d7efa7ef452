"""The Discord requests that send, edit, find, react to and delete a single message."""

from collections.abc import Callable, Container, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from typing import Protocol

import discord

from bot.discord_errors import (
    ArchivedError,
    AutoModError,
    ChannelGoneError,
    ClosedDMsError,
    DeliveryError,
    RejectedError,
    RepostError,
    TokenError,
    classifying_errors,
)
from bot.discord_internals import KeptFile, TokenRequests
from bot.messages import history, pictures
from bot.messages.dm_opener import DMOpener
from bot.messages.sent import SentMessage, SentMessages, Token
from bot.ui import render
from bot.ui.layout import Layout, Text

NONCE_SECONDS = 60
"""How long a nonce is trusted to prevent a duplicate message. Discord says "a few minutes"."""
CLOCK_ERROR_SECONDS = 60
"""How far this machine's clock may be ahead of Discord's."""


class Record(Protocol):
    """An object that holds the messages sent for one table. `save` writes them to the database."""

    sent: SentMessages

    async def save(self) -> None: ...


def id_at(moment: float) -> int:
    """The lowest id that Discord could give a message sent at this Unix time."""
    return max(0, discord.utils.time_snowflake(datetime.fromtimestamp(moment, UTC)))


class MessageClient:
    """Sends, edits and deletes one message at a time. Raises only `DeliveryError`."""

    def __init__(self, client: discord.Client, clock: Callable[[], float]) -> None:
        self.dms = DMOpener(client)
        self._client = client
        self._now = clock

    def _partial(self, message: SentMessage) -> discord.PartialMessage:
        assert message.message_id is not None
        channel = self._client.get_partial_messageable(message.channel_id)
        return channel.get_partial_message(message.message_id)

    def _live_token(self, message: SentMessage) -> Token | None:
        return message.token if message.token and message.token.lasts(self._now()) else None

    def _by_token(self, message: SentMessage) -> TokenRequests | None:
        token = self._live_token(message)
        return TokenRequests(self._client, token.value, original=token.original) if token else None

    def takes_counted_edit(self, message: SentMessage, layout: Layout) -> bool:
        """True if `show` would edit the message by a request that counts towards the rate limit.

        An edit that is made with an interaction's token does not count.
        """
        is_outdated = bool(message.message_id) and message.digest != layout.digest
        return is_outdated and not self._live_token(message)

    async def history(self, channel_id: int, after: int) -> list[history.Posted]:
        return await history.read(self._client, channel_id, after)

    async def show(
        self,
        message: SentMessage,
        layout: Layout,
        record: Record,
        *,
        opening: Layout | None = None,
        fallback: Callable[[Layout, bool], Layout] | None = None,
    ) -> None:
        """Make the message show the layout: send it, edit it, or do nothing if it is up to date.

        A new message is first sent as `opening`, if given, and then edited. If Discord rejects the
        layout, the message is marked `rejected` and shows `fallback(layout, by_automod)` instead.
        """
        if message.writers or message.digest == layout.digest:
            return  # A write that is in progress wakes the send queues when it is done.
        writes = message.writes
        await pictures.draw(layout, message.kept_picture)
        if message.writes != writes:
            return

        async def write(attempt: Layout) -> None:
            if message.message_id is None and not await self._find(message, record):
                await self._create(message, opening or attempt, record)
            if message.digest != attempt.digest:
                with message.writing(attempt) as attached:
                    components = await self._edit(message, attempt, attached)
                    message.picture_id = render.file_id(components) or message.picture_id

        try:
            attempts = pictures.attempts(layout, message.kept_picture)
            if (await pictures.first_accepted(attempts, write)).digest != message.digest:
                return  # Another write overlapped this one, so the content is unknown.
        except RejectedError as error:
            if fallback:
                with suppress(RejectedError):
                    await write(fallback(layout, isinstance(error, AutoModError)))
            message.rejected = True
        if message.message_id:
            # Record the layout as shown even if a simpler version was, so that it is not retried.
            message.digest = layout.digest

    async def _create(
        self, message: SentMessage, layout: Layout, record: Record, *, silent: bool = False
    ) -> None:
        message.note_attempt(layout, self._now())
        earlier, message.maybe_sent = message.maybe_sent, True
        channel = self._client.get_partial_messageable(message.channel_id)
        try:
            with message.writing(layout), classifying_errors():
                await record.save()
                content = render.send_arguments(layout)
                sent = await channel.send(**content, nonce=message.nonce, silent=silent)
        except DeliveryError as error:
            # discord.py retries a 5xx by itself, so any failure but a rejection may hide a success.
            message.maybe_sent = earlier or not isinstance(error, RejectedError | ClosedDMsError)
            raise
        message.message_id, message.tried_texts = sent.id, ()
        message.picture_id = render.file_id(sent.components)
        if earlier:  # Because of the nonce, Discord may have returned an earlier attempt's message.
            message.forget_contents()
            message.plain = not sent.flags.components_v2
        await record.save()

    async def _find(self, message: SentMessage, record: Record) -> bool:
        """Check if an unconfirmed send did reach Discord. If so, set `message_id` and return True.

        The channel's history is not searched while the nonce (Discord's key against duplicates) is
        valid, because sending again with that nonce returns the same message.
        """
        if await self._find_answer(message):
            return True
        expired_answer = message.token is not None
        if expired_answer or (message.maybe_sent and not self._nonce_lasts(message)):
            after = id_at(message.tried_at - CLOCK_ERROR_SECONDS)
            for posted in await self.history(message.channel_id, after):
                if posted.text_digest in message.tried_texts and posted.id not in record.sent.ids():
                    message.message_id = posted.id
                    return True
        return False

    def _nonce_lasts(self, message: SentMessage) -> bool:
        return message.maybe_sent and self._now() < message.tried_at + NONCE_SECONDS

    async def _find_answer(self, message: SentMessage) -> bool:
        """Ask Discord for the id of an interaction response that was sent but never confirmed.

        If it is found, set `message_id` and return True. If not, return False, or raise
        `TokenError` for an ephemeral message.
        """
        if requests := self._by_token(message):
            try:
                with classifying_errors():
                    message.message_id = await requests.original_id()
            except (TokenError, RepostError):
                message.token = None
        if message.message_id is None and message.ephemeral:
            raise TokenError("the answer never arrived")
        return message.message_id is not None

    async def follow_up(self, message: SentMessage, layout: Layout) -> None:
        """Send `layout` as an ephemeral follow-up to an interaction, and set `message`'s id.

        It uses the interaction token in `message`, and raises `TokenError` if that has expired.
        """
        requests = self._by_token(message)
        if requests is None:
            raise TokenError("expired")

        async def send(attempt: Layout) -> None:
            with message.writing(attempt):
                message.message_id = await requests.follow_up(render.send_arguments(attempt))

        await pictures.first_accepted(pictures.attempts(layout), send)

    async def _edit(
        self, message: SentMessage, layout: Layout, attached: KeptFile | None
    ) -> Sequence[object]:
        """Edit the message, with its interaction token if that is still valid.

        If the edit uploads a picture, return the message's new components, which hold the picture's
        id.
        """
        assert message.message_id is not None
        token, plain = message.token, message.plain
        if requests := self._by_token(message):
            with suppress(TokenError), classifying_errors():
                content = render.edit_arguments(layout, attached, plain=plain)
                return await requests.edit(message.message_id, content)
        if message.token is token:
            message.token = None
        if message.ephemeral:
            raise TokenError("expired")
        with classifying_errors():
            content = render.edit_arguments(layout, attached, plain=plain)
            return (await self._partial(message).edit(**content)).components

    async def react(self, message: SentMessage, emoji: str) -> None:
        with suppress(RejectedError), classifying_errors():
            await self._partial(message).add_reaction(emoji)
        message.reactions += (emoji,)

    async def reactions(
        self, message: SentMessage, emojis: Container[str]
    ) -> list[tuple[int, str]]:
        """Fetch the (user id, emoji) pairs of the message's reactions that are among `emojis`.

        Super reactions are included, and bots are left out. Also updates `message.reactions`.
        """
        found = []
        with classifying_errors():
            fetched = await self._partial(message).fetch()
            ours = [reaction for reaction in fetched.reactions if str(reaction.emoji) in emojis]
            for reaction in ours:
                kinds = []
                if reaction.normal_count > (1 if reaction.me else 0):
                    kinds.append(discord.ReactionType.normal)
                if reaction.burst_count > 0:
                    kinds.append(discord.ReactionType.burst)
                for kind in kinds:
                    users = reaction.users(type=kind)
                    found += [(user.id, str(reaction)) async for user in users if not user.bot]
        message.reactions = tuple(str(reaction) for reaction in ours if reaction.me)
        return found

    async def delete(self, to_delete: list[SentMessage], record: Record) -> None:
        """Delete these messages on Discord, and remove them from the list.

        A message that can never be deleted is removed from the list too, and stays on Discord.
        """
        for message in [message for message in to_delete if not message.writers]:
            with suppress(RepostError, TokenError, RejectedError, ClosedDMsError, ChannelGoneError):
                try:
                    await self._delete(message, record)
                except ArchivedError:
                    return  # The send queue tries again on its next run.
            if message in to_delete:
                to_delete.remove(message)

    async def _delete(self, message: SentMessage, record: Record) -> None:
        found = message.message_id is not None or await self._find(message, record)
        if not found and self._nonce_lasts(message):
            # Send a placeholder with the same nonce, to learn the id. If the earlier attempt got
            # through, Discord returns that message instead.
            await self._create(message, Layout((Text("…"),), plain=True), record, silent=True)
        if message.message_id is None or message.message_id in record.sent.live_ids():
            return  # It was never sent, or a click has since made it a player's private view.
        if requests := self._by_token(message):
            with suppress(TokenError), classifying_errors():
                await requests.delete(message.message_id)
                return
        if not message.ephemeral:
            with classifying_errors():
                await self._partial(message).delete()
