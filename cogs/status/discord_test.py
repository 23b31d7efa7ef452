"""The self-test in `/status`, which makes each kind of Discord request that games depend on.

The requests are built by the same code that games use, but with no retries or fallbacks.
"""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from typing import Any

import discord

from bot.discord_errors import (
    BarredDMsError,
    ClosedDMsError,
    DeliveryError,
    RepostError,
    classifying_errors,
)
from bot.discord_internals import (
    INTERESTED_A_PAGE,
    KeptFile,
    TokenRequests,
    answer_by_editing,
    interested_members,
)
from bot.drawing import style
from bot.drawing.base import Drawing
from bot.drawing.canvas import Canvas
from bot.i18n import N_, _
from bot.messages import single
from bot.timers import Timer
from bot.ui import render
from bot.ui.layout import LETTERS, Button, File, Layout, Picture, Row, Text
from cogs.access import missing_in
from cogs.server_rules.channels import Channel
from cogs.status.findings import (
    Finding,
    StepError,
    Verdict,
    expect,
    outcome_of,
    require,
    require_earlier,
)
from cogs.status.tidying import Tidying
from cogs.table.threads import create_thread

EVENT_SECONDS = 10
"""How long to wait for Discord to handle a request and send the gateway event for it."""


@dataclass(frozen=True)
class _Card(Drawing):
    def draw(self) -> bytes:
        canvas = Canvas(120, 40, style.FELT)
        canvas.disc((60, 20), 12, style.GOLD)
        return canvas.png()


class DiscordTest:
    """One run of the self-test, in the channel where a manager clicked **Test Discord**."""

    def __init__(self, interaction: discord.Interaction, tidying: Tidying) -> None:
        channel = interaction.channel
        assert isinstance(channel, Channel)
        self.findings: list[Finding] = []
        self.left_behind: list[str] = []
        """Untranslated notes about test messages or threads that could not be deleted."""
        self._interaction, self._client, self._tidying = interaction, interaction.client, tidying
        self._channel, self._permissions = channel, interaction.app_permissions
        self._messageable = self._client.get_partial_messageable(channel.id)
        self._nonce = f"test{interaction.id}"
        self._button_id = f"status:posted{interaction.id}"
        self._text = Text(_("This is a test, which I will delete in a moment."))
        self._message: discord.Message | None = None
        self._picture: KeptFile | None = None
        self._thread: discord.Thread | None = None
        self._reacted_to: discord.Message | None = None
        self._to_tidy: list[Timer] = []

    async def run(self) -> None:
        steps: dict[str, Callable[[], Awaitable[None]]] = {
            N_("Answering a tap"): self._answer,
            N_("Updating a private message later"): self._edit_by_token,
            N_("Sending a private file, and deleting it"): self._follow_up,
            N_("Looking up you and this channel"): self._look_up,
            N_("Posting a message"): self._post,
            N_("Repeating a post with no double"): self._post_again,
            N_("Turning plain text into a board"): self._turn_into_board,
            N_("Uploading a picture"): self._upload,
            N_("Keeping the picture through an edit"): self._keep_picture,
            N_("Adding a reaction, and hearing of it"): self._react,
            N_("Counting reactions"): self._count_reactions,
            N_("Finding a lost message of mine"): self._find,
            N_("Deleting a message, and hearing of it"): self._delete,
            N_("Editing a public answer later"): self._edit_answer,
            N_("Making a thread, and adding you"): self._make_thread,
            N_("Opening a closed thread by posting"): self._reopen_thread,
            N_("Sending you a DM, and editing it"): self._send_dm,
            N_("Reading who is interested in an event"): self._read_event,
            N_("Tidying up"): self._tidy,
        }
        for name, step in steps.items():
            self.findings.append((await outcome_of(step))._replace(name=name))

    def _plain(self) -> dict[str, Any]:
        return render.send_arguments(Layout((self._text,), plain=True))

    def _board(self, *more: Picture | Text) -> Layout:
        button = Button(_("Test"), self._button_id, enabled=False)
        return Layout((self._text, *more, Row((button,))))

    async def _keep_track(self, message: discord.Message) -> discord.Message:
        self._to_tidy.append(await self._tidying.note(message.channel.id, message.id))
        return message

    @asynccontextmanager
    async def _expecting_event(self, event: str, message_id: int) -> AsyncIterator[None]:
        """Fail the step unless the block causes the gateway event `event` for this message."""

        async def hear() -> bool:
            with suppress(TimeoutError):
                await self._client.wait_for(
                    event, check=lambda raw: raw.message_id == message_id, timeout=EVENT_SECONDS
                )
                return True
            return False

        hearing = asyncio.create_task(hear())
        await asyncio.sleep(0)  # Let the task start listening before the request is made.
        try:
            yield
            expect(await hearing, N_("Discord took the request, but sent me no word of it."))
        finally:
            hearing.cancel()

    async def _answer(self) -> None:
        await answer_by_editing(
            self._interaction, render.edit_arguments(Layout((Text(_("Testing…")),)))
        )

    async def _edit_by_token(self) -> None:
        requests = TokenRequests(self._client, self._interaction.token, original=True)
        text = Text(_("Testing… If no report comes in a minute, use `/status` again."))
        await requests.edit(await requests.original_id(), render.edit_arguments(Layout((text,))))

    async def _follow_up(self) -> None:
        requests = TokenRequests(self._client, self._interaction.token, original=False)
        layout = Layout((self._text, File("test.txt", b"Rackbot")))
        message_id = await requests.follow_up(render.send_arguments(layout))
        try:
            await requests.edit(message_id, render.edit_arguments(self._board()))
        finally:
            await requests.delete(message_id)

    async def _look_up(self) -> None:
        require([] if self._permissions.view_channel else [N_("View Channel")])
        await self._channel.guild.fetch_member(self._interaction.user.id)
        await self._channel.guild.fetch_channel(self._channel.id)

    async def _post(self) -> None:
        require(missing_in(self._channel, self._permissions, reactions=False))
        sent = await self._messageable.send(**self._plain(), nonce=self._nonce, silent=True)
        self._message = await self._keep_track(sent)

    async def _post_again(self) -> None:
        first = require_earlier(self._message)
        second = await self._messageable.send(**self._plain(), nonce=self._nonce, silent=True)
        if second.id != first.id:
            await self._keep_track(second)
        expect(second.id == first.id, N_("Discord posted it twice, though it had the same nonce."))

    async def _turn_into_board(self) -> None:
        edited = await require_earlier(self._message).edit(
            **render.edit_arguments(self._board(), plain=True)
        )
        is_board = edited.flags.components_v2 and not edited.content
        expect(is_board, N_("Discord took the edit, but the message is still plain text."))

    async def _upload(self) -> None:
        message, picture = require_earlier(self._message), Picture(_Card(), _("Test"))
        require([] if self._permissions.attach_files else [N_("Attach Files")])
        edited = await message.edit(**render.edit_arguments(self._board(picture), plain=True))
        if (picture_id := render.file_id(edited.components)) is None:
            raise StepError(Verdict.FAILS, N_("Discord gave no id for the picture."))
        self._picture = KeptFile(picture_id, picture.name)

    async def _keep_picture(self) -> None:
        kept, layout = (
            require_earlier(self._picture),
            self._board(Picture(_Card(), _("Test")), Text("✅")),
        )
        edited = await require_earlier(self._message).edit(**render.edit_arguments(layout, kept))
        expect(render.file_id(edited.components) == kept.id, N_("The picture was not kept."))

    async def _react(self) -> None:
        message = require_earlier(self._message)
        require(missing_in(self._channel, self._permissions, reactions=True))
        async with self._expecting_event("raw_reaction_add", message.id):
            await message.add_reaction(LETTERS[0])
            self._reacted_to = message

    async def _count_reactions(self) -> None:
        fetched = await require_earlier(self._reacted_to).fetch()
        voters = [
            user.id
            for reaction in fetched.reactions
            for kind in discord.ReactionType
            async for user in reaction.users(type=kind)
        ]
        expect(fetched.author.id in voters, N_("My own reaction was not among them."))

    async def _find(self) -> None:
        message = require_earlier(self._message)
        require([] if self._permissions.read_message_history else [N_("Read Message History")])
        since = message.created_at.timestamp()
        found = await single.find(self._client, self._channel.id, self._button_id, since)
        expect(found == message.id, N_("It was not among the channel's latest messages."))

    async def _delete(self) -> None:
        message = require_earlier(self._message)
        async with self._expecting_event("raw_message_delete", message.id):
            await message.delete()
        with suppress(RepostError), classifying_errors():
            await message.edit(**render.edit_arguments(self._board()))
            expect(False, N_("Discord took an edit of the deleted message."))

    async def _edit_answer(self) -> None:
        """Test posting a public reply to an interaction, and then editing it by its message id.

        A game's main message starts as such a reply. It is edited by id once the interaction's
        token expires, after 15 minutes.
        """
        require_earlier(self._message)
        content = render.send_arguments(self._board())
        sent = await self._interaction.followup.send(**content, silent=True, wait=True)
        await self._keep_track(sent)
        await self._messageable.get_partial_message(sent.id).edit(
            **render.edit_arguments(Layout((self._text,)))
        )

    async def _make_thread(self) -> None:
        if not isinstance(channel := self._channel, discord.TextChannel):
            raise StepError(Verdict.NOT_TRIED, N_("I can make a thread only in a text channel."))
        require(missing_in(channel, self._permissions, reactions=False, new_thread=True))
        self._thread = thread = await create_thread(channel, _("Rackbot test"))
        self._to_tidy.append(await self._tidying.note(thread.id))
        await thread.add_user(self._interaction.user)
        await thread.fetch_member(self._interaction.user.id)

    async def _reopen_thread(self) -> None:
        thread = await require_earlier(self._thread).edit(archived=True)
        await self._keep_track(await thread.send(**self._plain(), silent=True))
        fetched = await thread.guild.fetch_channel(thread.id)
        is_open = isinstance(fetched, discord.Thread) and not fetched.archived
        expect(is_open, N_("Discord took the post, but the thread is still closed."))

    async def _send_dm(self) -> None:
        try:
            with classifying_errors():
                channel = await self._client.create_dm(self._interaction.user)
                sent = await self._keep_track(await channel.send(**self._plain(), silent=True))
        except BarredDMsError:
            raise StepError(
                Verdict.FAILS, N_("Discord has flagged me as spam (code 20026).")
            ) from None
        except ClosedDMsError:
            raise StepError(Verdict.NOT_TRIED, N_("You take no DMs from this server.")) from None
        await sent.edit(**render.edit_arguments(self._board(), plain=True))

    async def _read_event(self) -> None:
        guild = self._channel.guild
        if not guild.scheduled_events:
            raise StepError(Verdict.NOT_TRIED, N_("This server has no event."))
        event = await guild.fetch_scheduled_event(guild.scheduled_events[0].id)
        members = await interested_members(event, INTERESTED_A_PAGE)
        expect(members or not event.user_count, N_("Discord counts some, but lists none."))

    async def _tidy(self) -> None:
        """Delete what the test posted, newest first, so that a thread is emptied before it is
        closed.
        """
        if any(each.got_no_answer for each in self.findings):
            self.left_behind.append(
                N_("A request got no answer, so a test message or thread may be left.")
            )
        failure = None
        for timer in reversed(self._to_tidy):
            try:
                if not await self._tidying.remove(timer):
                    self.left_behind.append(
                        N_("I closed the test's thread. Only a moderator can delete it.")
                    )
            except DeliveryError as error:
                failure = error
        if failure:
            raise failure
