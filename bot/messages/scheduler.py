"""Running the send queues: waking them after a change, merging bursts, and retrying."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress

from pydantic import ValidationError

from bot.games.base import O, S
from bot.messages.channel import ChannelSync
from bot.messages.errors import ChannelGoneError, DeliveryError, TemporaryError
from bot.messages.loop_lag import MOST_PUT_OFFS, PUT_OFF_SECONDS
from bot.messages.private import PlayerSync
from bot.messages.sent import SENT_MESSAGES
from bot.messages.table_messages import CHANNEL, Dependencies, TableMessages
from bot.store import games as stored_games
from bot.store.errors import StoreError
from bot.tables.table import Ending, Table
from bot.tasks import Tasks

log = logging.getLogger(__name__)

LONGEST_BACKOFF_SECONDS = 600
TEMPORARY_RETRIES = 150
"""About a day's worth."""
BLOCKED_RETRIES = 6
WAIT_POLLS = 20


class Scheduler:
    """Decides when each table's queues run. `ChannelSync` and `PlayerSync` do the sending."""

    def __init__(self, deps: Dependencies, tasks: Tasks) -> None:
        self.by_table: dict[str, TableMessages] = {}
        self._deps = deps
        self._tasks = tasks
        deps.tables.listeners.append(self._on_commit)

    async def load(self) -> None:
        records = await stored_games.load_sent_messages(self._deps.database)
        for table in self._deps.tables.by_id.values():
            messages = self._messages_of(table)
            with suppress(KeyError, ValidationError):  # Then the messages are posted anew.
                messages.sent = SENT_MESSAGES.validate_json(records[table.id])
            if messages.sent.revision != table.revision:
                messages.sent.forget_contents()

    def _messages_of(self, table: Table[O, S]) -> TableMessages:
        if table.id not in self.by_table:
            self.by_table[table.id] = TableMessages(self._deps, table)
        return self.by_table[table.id]

    def _on_commit(self, table: Table[O, S]) -> None:
        messages = self._messages_of(table)
        messages.table, messages.layout_cache = table, {}
        self.wake(messages)

    @contextmanager
    def holding(
        self, table: Table[O, S], key: int
    ) -> Iterator[tuple[TableMessages, Callable[[], None]]]:
        """Keep a queue from starting, until the block ends or calls the function it is given.

        The table may be one that the block is about to open.
        """
        messages = self._messages_of(table)
        messages.answering += 1
        messages.held.append(key)
        try:
            with ExitStack() as hold:
                hold.callback(self._release, messages, key)
                yield messages, hold.close
            messages.wake_after_answer = True
        finally:
            messages.answering -= 1
            if table.id not in self._deps.tables.by_id:
                self.by_table.pop(table.id, None)
            elif messages.wake_after_answer:
                messages.wake_after_answer = False
                self.wake(messages)
            else:  # A refusal costs no write, and hurries no retry.
                messages.layout_cache = {}

    def _release(self, messages: TableMessages, key: int) -> None:
        messages.held.remove(key)
        for each, queue in sorted(messages.queues.items()):
            if queue.dirty and not queue.timer:
                self._start(messages, each)

    def wake(self, messages: TableMessages, *, unblock: bool = False) -> None:
        """Have every message checked. A blocked queue sits out its backoff, unless `unblock`."""
        people = messages.table.people if messages.table.state is not None else ()
        late = self._deps.loop_lag.is_late()
        for key in (CHANNEL, *people):
            queue = messages.queue(key)
            if late and not unblock and messages.can_wait(key):
                self._put_off(messages, key, MOST_PUT_OFFS)
            elif unblock or not (queue.blocked and queue.timer):
                self._start(messages, key)

    def _put_off(self, messages: TableMessages, key: int, times_left: int) -> None:
        """Run a queue later, so that clicks go first and several moves share one edit."""

        def resume() -> None:
            queue.timer = None
            if times_left > 1 and self._deps.loop_lag.is_very_late():
                self._put_off(messages, key, times_left - 1)
            else:
                self._start(messages, key)

        queue = messages.queue(key)
        queue.timer = queue.timer or asyncio.get_running_loop().call_later(PUT_OFF_SECONDS, resume)

    async def wait_for(self, table_id: str, key: int) -> None:
        """Give a queue two seconds to finish, and call off its retry."""
        if messages := self.by_table.get(table_id):
            queue = messages.queue(key)
            for _poll in range(WAIT_POLLS):
                if queue.running:
                    await asyncio.sleep(0.1)
            queue.cancel_timer()

    def stop(self) -> None:
        """Call off the retries. The stored records hold what is left to do."""
        for messages in self.by_table.values():
            for queue in messages.queues.values():
                queue.cancel_timer()

    def _start(self, messages: TableMessages, key: int) -> None:
        queue, table_id = messages.queue(key), messages.table.id
        queue.dirty = True
        queue.cancel_timer()
        if not queue.running and not messages.is_held(key):
            queue.running = True
            self._deps.loop_lag.busy.add(table_id)
            self._tasks.spawn(self._run(messages, key), f"delivering game {table_id}")

    async def _run(self, messages: TableMessages, key: int) -> None:
        queue = messages.queue(key)
        try:
            while queue.dirty and not messages.is_held(key):
                queue.dirty = False
                await self._reconcile(messages, key)
        except DeliveryError as error:
            self._retry_later(messages, key, error)
        except StoreError as error:
            self._retry_later(messages, key, TemporaryError(str(error)))
        finally:
            queue.running = False
        if key == CHANNEL and queue.failures:
            self._wake_players(messages)
        await self._save_when_idle(messages)

    async def _reconcile(self, messages: TableMessages, key: int) -> None:
        """Make one queue's messages right, and wake the others if that changes theirs."""
        sent, queue = messages.sent, messages.queue(key)
        if key == CHANNEL:
            before, was_blocked = (sent.board_id, sent.round), queue.blocked
            try:
                await ChannelSync(messages).run()
            except ChannelGoneError:
                await self._deps.tables.end(messages.table.id, Ending.CHANNEL_GONE)
            if was_blocked or before != (sent.board_id, sent.round):
                self._wake_players(messages)
        elif key in messages.table.people:
            closed = sent.player(key).dms_closed
            await PlayerSync(messages, key).run()
            if closed != sent.player(key).dms_closed:
                self._start(messages, CHANNEL)
        queue.failures, queue.blocked = 0, False

    def _wake_players(self, messages: TableMessages) -> None:
        for key, queue in messages.queues.items():
            if key != CHANNEL and not (queue.timer and queue.failures):
                self._start(messages, key)

    def _retry_later(self, messages: TableMessages, key: int, error: DeliveryError) -> None:
        """Run a failed queue again after 1, 2, 4... seconds, until its retries are used up."""
        queue = messages.queue(key)
        queue.failures += 1
        queue.blocked = not isinstance(error, TemporaryError)
        if queue.failures == 1:  # Which player's queue failed stays out of the log.
            log.warning("A message of game %s is delayed (%s).", messages.table.id, error)
        if queue.failures <= (BLOCKED_RETRIES if queue.blocked else TEMPORARY_RETRIES):
            queue.cancel_timer()
            delay = min(2 ** (queue.failures - 1), LONGEST_BACKOFF_SECONDS)
            queue.timer = asyncio.get_running_loop().call_later(delay, self._start, messages, key)

    async def _save_when_idle(self, messages: TableMessages) -> None:
        """Once the last queue has stopped, store the record, or drop a table that has ended."""
        messages.wake_after_answer |= messages.answering > 0
        if messages.is_busy:
            return
        table, queues = messages.table, messages.queues.values()
        messages.layout_cache = {}
        self._deps.loop_lag.busy.discard(table.id)
        if any(queue.timer and not queue.failures for queue in queues):
            return  # One that was put off is about to run.
        if table.ending and not any(queue.timer for queue in queues):
            with suppress(StoreError):  # Then it is dropped after the next start.
                await self._deps.tables.drop(table.id)
                self.by_table.pop(table.id, None)
        else:
            right = not any(queue.failures for queue in queues)
            messages.sent.revision = table.revision if right else -1
            await messages.save()
