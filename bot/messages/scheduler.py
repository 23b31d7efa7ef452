"""Running the send queues: starting them after changes, merging bursts, and retrying failures."""

import asyncio
import logging
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial

from pydantic import ValidationError

from bot.discord_errors import BlockedError, DeliveryError
from bot.errors import log_error
from bot.games.types import O, S
from bot.messages import changes, reconcile, reminders, restored
from bot.messages.budget import TimeBudget
from bot.messages.send_queue import LONGEST_BACKOFF_SECONDS, SendQueue
from bot.messages.sent import SENT_MESSAGES
from bot.messages.table_messages import CHANNEL, Dependencies, TableMessages
from bot.messages.wanted import OPEN
from bot.status.troubles import Kind
from bot.store import games as stored_games
from bot.store.errors import StoreError
from bot.tables import deadlines
from bot.tables.game_log import describe
from bot.tables.table import Table
from bot.tasks import Tasks

log = logging.getLogger(__name__)

OWED_SECONDS = 14 * 24 * 3600
"""How long the bot keeps retrying the final messages of a game that has ended."""
WAIT_POLLS = 20
"""How many times, a tenth of a second apart, `_wait_for` checks whether the queues have finished.
"""


class Scheduler:
    """Decides when each table's send queues run. The `reconcile` module does the sending."""

    def __init__(self, deps: Dependencies, tasks: Tasks) -> None:
        self.by_table: dict[str, TableMessages] = {}
        self.ended: set[str] = set()
        """The ids of the tables that have ended but have not yet been dropped."""
        self._deps = deps
        self._tasks = tasks
        self._time_budget = TimeBudget()
        self._is_stopped = False
        deps.tables.listeners.append(self._on_commit)
        deps.tables.clocks.obstacles.append(self._blocked_since)

    async def load(self) -> None:
        for table in self._deps.tables.by_id.values():
            self._messages_of(table)
        async for table_id, record in stored_games.load_sent_messages(self._deps.database):
            with suppress(KeyError, ValidationError):  # With no record, new messages are posted.
                self.by_table[table_id].sent = SENT_MESSAGES.validate_json(record)
        for messages in self.by_table.values():
            restored.note_start(messages)
            messages.note_amendments()

    def _messages_of(self, table: Table[O, S]) -> TableMessages:
        if table.id not in self.by_table:
            self.by_table[table.id] = TableMessages(self._deps, table)
        if table.ending:
            self.ended.add(table.id)
        return self.by_table[table.id]

    def _blocked_since(self, table: Table[O, S]) -> float | None:
        messages = self.by_table.get(table.id)
        return messages.blocked_since() if messages else None

    def _on_commit(self, table: Table[O, S]) -> None:
        messages = self._messages_of(table)
        before, actor = messages.table, self._deps.tables.actors.get(table.id)
        messages.table, messages.layout_cache = table, {}
        messages.note_amendments()
        if actor and changes.is_private_move(before, table):
            self._wake_for(messages, actor)
        else:
            self.wake(messages, routine=changes.is_routine(before, table))

    @contextmanager
    def suspending(
        self, table: Table[O, S], recipient: int
    ) -> Iterator[tuple[TableMessages, Callable[[], None]]]:
        """Hold back updates to a recipient's messages while the block responds to an interaction.

        `recipient` is a player's user id, or `CHANNEL`. Yields the table's messages and a function
        that ends the suspension early. The table may be one that the block is about to open.
        """
        messages = self._messages_of(table)
        messages.answering += 1
        messages.suspended.append(recipient)
        is_answered = False
        try:
            with ExitStack() as suspension:
                suspension.enter_context(self._time_budget.answering())
                suspension.callback(self._release, messages, recipient)
                yield messages, suspension.close
            is_answered = True
        finally:
            messages.answering -= 1
            if table.id not in self._deps.tables.by_id:
                self.by_table.pop(table.id, None)
                self.ended.discard(table.id)
            else:
                self._after_answer(messages, recipient, is_answered=is_answered)

    def _release(self, messages: TableMessages, recipient: int) -> None:
        """End the suspension that `suspending` began, and start other recipients' delayed updates.

        This recipient's own send queue is started later, by `_after_answer`.
        """
        messages.suspended.remove(recipient)
        for each, queue in sorted(messages.queues.items()):
            if each != recipient and queue.dirty and not (queue.timer or queue.running):
                self._start(messages, each, urgent=False)

    def _after_answer(self, messages: TableMessages, recipient: int, *, is_answered: bool) -> None:
        """Restart the send queue that was suspended while an interaction was being responded to.

        The queue does what a response cannot, such as upload a picture. `is_answered` is False if
        the handler raised, and the queue then starts only if it has other work pending.
        """
        queue = messages.queues.get(recipient)
        if is_answered or messages.wake_after_answer:
            messages.wake_after_answer = False
            self._wake_for(messages, recipient)
        elif queue and queue.dirty and not queue.timer:
            self._start(messages, recipient, urgent=False)
        else:  # The click was refused, so write nothing and do not bring a retry forward.
            messages.layout_cache = {}

    def _wake_for(self, messages: TableMessages, recipient: int) -> None:
        """Start updating the private messages of the player whose user id is `recipient`.

        Update all the table's messages instead if `recipient` is `CHANNEL` or a spectator, or if
        other messages may be out of date too.
        """
        if recipient in messages.viewers and not messages.may_be_wrong:
            self._start(messages, recipient, urgent=not changes.can_wait(messages, recipient))
        else:
            self.wake(messages, routine=True)

    def wake(
        self, messages: TableMessages, *, unblock: bool = False, routine: bool = False
    ) -> None:
        """Start updating all of a table's messages: the channel's, and each player's.

        The updates are urgent, except that some can wait if the change was `routine` (only a move
        or timeout). One that failed for a lasting reason, such as a missing permission, keeps
        waiting for its retry timer unless `unblock` is set.
        """
        for recipient in (CHANNEL, *messages.viewers):
            queue = messages.queue(recipient)
            if unblock or not (queue.blocked and queue.timer):
                can_wait = routine and changes.can_wait(messages, recipient)
                self._start(messages, recipient, urgent=not can_wait)
        reminders.note_waits(messages)

    def check_access(self, messages: TableMessages) -> None:
        """Recheck that the bot has its permissions in the channel, and the server is available.

        If not, stop the players' move timer. Once access is back, retry the unsent messages.
        """
        before, queue = messages.access, messages.queue(CHANNEL)
        waiting = queue.failures or messages.table.clock_stopped
        if messages.check_access() != before or (waiting and before == OPEN):
            self._tasks.spawn(self._deps.tables.check_clock(messages.table.id), "checking a clock")
            self.wake(messages, unblock=True)

    def _recheck_within(self, messages: TableMessages, seconds: float) -> None:
        """Check the table's access and messages again within `seconds`, even if nothing changes."""

        def recheck() -> None:
            messages.timer = None
            if messages.access != OPEN:
                # Discord sends no event when a moderator's timeout of the bot ends.
                self.check_access(messages)
            self.wake(messages, routine=True)

        loop = asyncio.get_running_loop()
        if messages.timer is None or loop.time() + seconds < messages.timer.when():
            if messages.timer:
                messages.timer.cancel()
            messages.timer = loop.call_later(seconds, recheck)

    async def wait_for(self, table_id: str, recipient: int) -> None:
        """Wait up to two seconds for a recipient's messages to be sent, and then stop retrying
        them.

        Call it before erasing their record. `recipient` is a player's user id, or `CHANNEL` for the
        public messages.
        """
        if messages := self.by_table.get(table_id):
            await self._wait_for([queue := messages.queue(recipient)])
            queue.cancel_timer()

    async def wait_for_all(self, table_ids: Iterable[str]) -> bool:
        """Wait up to two seconds for these tables' send queues.

        True if all finished with no failure.
        """
        tables = filter(None, map(self.by_table.get, table_ids))
        await self._wait_for(queues := [q for each in tables for q in each.queues.values()])
        return not any(queue.running or queue.failures for queue in queues)

    async def _wait_for(self, queues: list[SendQueue]) -> None:
        for queue in queues:
            self._time_budget.hurry(queue)
        for _poll in range(WAIT_POLLS):
            if any(queue.running for queue in queues):
                await asyncio.sleep(0.1)

    def stop(self) -> None:
        """Cancel all retry timers, and start no more send queues.

        Anything unsent is worked out from the stored records after the next start.
        """
        self._is_stopped = True
        for messages in self.by_table.values():
            messages.cancel_timers()

    def _start(self, messages: TableMessages, recipient: int, *, urgent: bool = True) -> None:
        queue, table_id = messages.queue(recipient), messages.table.id
        queue.dirty = True
        queue.cancel_timer()
        if urgent:
            self._time_budget.hurry(queue)
        if not (queue.running or messages.is_suspended(recipient) or self._is_stopped):
            queue.running = True
            self._tasks.spawn(self._run(messages, recipient), f"delivering game {table_id}")

    async def _run(self, messages: TableMessages, recipient: int) -> None:
        queue = messages.queue(recipient)
        while queue.dirty and not messages.is_suspended(recipient):
            queue.behind_since = queue.behind_since or self._deps.tables.now()
            self._time_budget.join(queue, (ready := asyncio.Event()).set)
            await ready.wait()
            if messages.is_suspended(recipient):
                break
            can_wait, before = not queue.urgent, messages.shown_to_players()
            queue.dirty = queue.urgent = False
            try:
                if recipient == CHANNEL:
                    await self._show_channel(messages, can_wait=can_wait)
                else:
                    await reconcile.player(messages, recipient)
                queue.failures, queue.blocked = 0, False
            except Exception as error:
                self._retry_later(messages, recipient, error)
                # Wait for the retry, unless only the clean-up failed and a new change has come
                # meanwhile.
                queue.dirty &= queue.only_cleaning_up
            self._wake_others(messages, recipient, before)
        queue.running = False
        if recipient == CHANNEL and queue.stuck:
            await self._deps.tables.check_clock(messages.table.id)
        await self._save_when_idle(messages)

    async def _show_channel(self, messages: TableMessages, *, can_wait: bool) -> None:
        """Update the table's public messages.

        If `can_wait` and Discord's rate limit is nearly reached, the board's edit is postponed
        until the limit has room.
        """
        budget, queue = self._deps.request_budget, messages.queue(CHANNEL)
        has_more_to_do = messages.may_be_wrong or messages.sent.to_delete
        if can_wait and queue in budget.waiting and not has_more_to_do:
            queue.catch_up()  # The board is already in line, and will show the latest state.
        elif await reconcile.channel(messages, can_wait=can_wait):
            budget.join(queue, partial(self._edit_board, messages))
        else:
            budget.leave(queue)

    def _edit_board(self, messages: TableMessages) -> None:
        """Start the edit of the game's main messages that was postponed for Discord's rate limit.

        Do nothing if the table has ended, the channel's sends are failing, or the bot is stopping.
        """
        if not (messages.table.ending or messages.queue(CHANNEL).failures or self._tasks.closing):
            self._start(messages, CHANNEL)

    def _wake_others(self, messages: TableMessages, recipient: int, before: object) -> None:
        """After one recipient's messages were updated, start the updates that depend on them.

        Private views are updated if `messages.shown_to_players()` differs from its earlier value,
        `before`. The channel is updated if a player's reminder to move has changed.
        """
        if recipient == CHANNEL and messages.shown_to_players() != before:
            self._wake_players(messages)
        elif recipient in messages.table.people and reminders.has_changed(messages, recipient):
            self._start(messages, CHANNEL)

    def _wake_players(self, messages: TableMessages) -> None:
        for recipient, queue in list(messages.queues.items()):
            if recipient != CHANNEL and not queue.timer:
                self._start(messages, recipient)

    def _retry_later(self, messages: TableMessages, recipient: int, error: Exception) -> None:
        """Record a send queue's failure, and schedule a retry after its backoff."""
        queue = messages.queue(recipient)
        was_stuck = queue.stuck
        queue.note_failure(self._deps.tables.now(), blocked=isinstance(error, BlockedError))
        if recipient == CHANNEL and queue.stuck and not was_stuck and messages.access == OPEN:
            log.warning("%s stalls: its messages keep failing.", describe(messages.table))
        if queue.failures == 1:
            self._report_failure(messages, recipient, error)
        queue.cancel_timer()
        # A channel that the bot cannot access gets no timer. It is retried when access returns.
        if recipient != CHANNEL or messages.check_access() == OPEN:
            loop = asyncio.get_running_loop()
            queue.timer = loop.call_later(queue.backoff, self._start, messages, recipient)

    def _report_failure(self, messages: TableMessages, recipient: int, error: Exception) -> None:
        """Log a failure and record it for `/status`, without naming any player."""
        table, troubles = messages.table, self._deps.troubles
        if isinstance(error, DeliveryError | StoreError):
            log.warning("%s has a message that is delayed (%s).", describe(table), error)
        else:
            log_error(log, f"delivering game {table.id}", error)
        if recipient != CHANNEL and isinstance(error, DeliveryError):
            troubles.note(table.guild_id, table.channel_id, Kind.PRIVATE_VIEW, str(error))
        elif messages.check_access() == OPEN:  # Otherwise `check_access` has reported the cause.
            troubles.note_error(table.guild_id, table.channel_id, error)

    async def _save_when_idle(self, messages: TableMessages) -> None:
        """Store the record of sent messages, if none of the table's send queues is running.

        An ended table is deleted instead, once its `kept_until` time has passed and its last
        messages have been sent or given up on.
        """
        messages.wake_after_answer |= messages.answering > 0
        if messages.is_busy:
            return
        table, queues = messages.table, messages.queues.values()
        messages.layout_cache = {}
        all_sent = not any(queue.failures for queue in queues)
        now = self._deps.tables.now()
        if table.ending and (seconds := deadlines.kept_until(table) - now) > 0:
            self._recheck_within(messages, seconds + 1)
        elif table.ending and (all_sent or now > table.changed_at + OWED_SECONDS):
            with suppress(StoreError):  # If this fails, it is dropped after the next start.
                await self._deps.tables.drop(table.id)
                self.by_table.pop(table.id, None)
                self.ended.discard(table.id)
                messages.cancel_timers()
            return
        if messages.access != OPEN:
            self._recheck_within(messages, LONGEST_BACKOFF_SECONDS)
        messages.sent.revision = table.revision if all_sent else -1
        await messages.save()
