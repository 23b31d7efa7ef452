"""Responding to an interaction with a table's board or a player's private view.

An interaction response is the quickest way to show a change, and does not count towards the global
rate limit. If the response fails, the change stays committed, and the send queues show it.
"""

from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass

import discord

from bot.discord_internals import KeptFile, answer_by_editing
from bot.errors import GameOverError, RefusalError
from bot.messages import pictures
from bot.messages.channel import ChannelSync, must_move
from bot.messages.private import PlayerSync
from bot.messages.sent import SentMessage, Token
from bot.messages.table_messages import TableMessages
from bot.ui import render, replies
from bot.ui.layout import Layout


@dataclass(frozen=True, slots=True)
class Answer:
    """Responds to one interaction by posting or editing one of a table's messages.

    The background task that normally updates that message (its send queue) is suspended meanwhile.
    """

    interaction: discord.Interaction
    messages: TableMessages
    release: Callable[[], None]
    """A callback that lets the background task which normally updates this message run again.

    It is called once the message is marked as being written, so that the task cannot write it too.
    """

    async def update_board(self) -> None:
        """Respond by editing the clicked public message to show the table's current state.

        If that message is due to be deleted or reposted, acknowledge the click without editing it.
        """
        clicked, sent = self.interaction.message, self.messages.sent
        assert clicked is not None
        all_wanted, key = ChannelSync(self.messages).wanted, sent.key_of(clicked.id)
        wanted = all_wanted.get(key) if key else None
        if wanted and not must_move(sent.channel[wanted.key], wanted):
            await self._edit(sent.channel[wanted.key], wanted.layout, public=True)
        else:
            self.release()
            await self.interaction.response.defer()

    async def post_board(self) -> None:
        """Respond by posting the board (the game's public messages) anew, and queue the old for
        deletion.

        Only its first message is sent here, and a background task sends the rest. Raises
        `RefusalError` while players are voting on the board.
        """
        messages = self.messages
        parts = [wanted for wanted in messages.wanted() if wanted.board]
        if not parts:
            raise GameOverError
        if any(part.ballot for part in parts):
            raise RefusalError(messages.deps.layouts.board_stays(messages.board_url))
        for part in parts:
            messages.sent.discard(part.key)
        messages.chat_count = 0
        message = messages.sent.channel[parts[0].key] = SentMessage(messages.table.channel_id)
        first = parts[0].reposted() if messages.sent.board else parts[0]
        await self._send(message, first.opening or first.layout, public=True)

    async def update_view(self) -> None:
        """Respond by editing the player's private message that was clicked, to show the current
        state.

        Later updates go to that message too, unless it is a one-off ephemeral copy and the player
        plays in DMs.
        """
        messages, clicked = self.messages, self.interaction.message
        assert clicked is not None
        sync = PlayerSync(messages, self.interaction.user.id)
        player = sync.sent
        known = filter(None, (player.in_channel, player.dm, *player.old_dms))
        message = next((each for each in known if each.message_id == clicked.id), None)
        if message is None and clicked.flags.ephemeral and not player.plays_in_channel:
            # This is a one-off copy, such as a command shows. The tracked view stays in the DM.
            self.release()
            await replies.edit_private(self.interaction, sync.view())
            return
        # In a DM game a round's result is posted below the private view. Leaving the view's round
        # number unchanged makes the send queue post the view again, below the result.
        moves = message is not None and message is player.dm and not messages.table.kind.in_server
        message = message or SentMessage(clicked.channel.id, clicked.id)
        message.ephemeral = clicked.flags.ephemeral
        if not moves:
            message.round = messages.table.status.round
        player.move_view(message, messages.sent.board_id)
        await self._edit(message, sync.view(in_channel=message.ephemeral))

    async def post_view(self) -> None:
        """Respond with a new private view: ephemeral in a server, an ordinary message in a DM."""
        interaction, messages = self.interaction, self.messages
        assert interaction.channel_id is not None
        message = SentMessage(interaction.channel_id, ephemeral=interaction.guild_id is not None)
        message.round, sync = messages.table.status.round, PlayerSync(messages, interaction.user.id)
        sync.sent.move_view(message, messages.sent.board_id)
        await self._send(message, sync.view(in_channel=message.ephemeral))

    def _token(self) -> Token:
        return Token(self.interaction.token, self.messages.deps.tables.now())

    async def _edit(self, message: SentMessage, layout: Layout, *, public: bool = False) -> None:
        async def edit(attempt: Layout) -> None:
            with message.writing(attempt) as attached:
                self.release()
                await answer_by_editing(self.interaction, render.edit_arguments(attempt, attached))
                message.token = self._token()

        async with replies.editing_clicked(self.interaction):
            await self._write(layout, message.kept_picture, edit, public=public)

    async def _send(self, message: SentMessage, layout: Layout, *, public: bool = False) -> None:
        async def send(attempt: Layout) -> None:
            with message.writing(attempt):
                self.release()
                message.note_attempt(attempt, self.messages.deps.tables.now())
                await self.messages.save()
                answer = await self.interaction.response.send_message(
                    **render.send_arguments(attempt), ephemeral=message.ephemeral
                )
                message.message_id, message.tried_texts = answer.message_id, ()

        # Store the token first. With it, a send queue can find out whether the response arrived.
        message.token = self._token()
        await self._write(layout, None, send, public=public)

    async def _write(
        self,
        layout: Layout,
        attached: KeptFile | None,
        write: Callable[[Layout], Awaitable[None]],
        *,
        public: bool,
    ) -> None:
        """Call `write` with the layout, and then with simpler versions while Discord rejects it.

        No picture is uploaded: only the file already `attached` can be shown. A `public` message is
        last tried without its text. A background task tries the full layout later.
        """
        messages = self.messages

        def attempts() -> Iterator[Layout]:
            yield from pictures.attempts(layout, attached, upload=False)
            if public:
                yield messages.deps.layouts.without_text(messages.table, layout, by_automod=False)

        await pictures.first_accepted(attempts(), write)
