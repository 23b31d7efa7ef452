"""Runs the lanes: wakes them after a change, merges bursts, and retries with backoff."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import replace

from pydantic import ValidationError

from bot.messages import channel
from bot.messages import private as desk
from bot.messages.errors import ChannelGoneError, DeliveryError, TemporaryError
from bot.messages.loop_lag import MOST_PUT_OFFS, PUT_OFF_SECONDS
from bot.messages.sent import SENT_MESSAGES
from bot.messages.table_messages import CHANNEL, Dependencies, SendQueue, TableMessages
from bot.store import games as stored_games
from bot.store.errors import StoreError
from bot.tables.manager import GameOverError
from bot.tables.table import AnyTable, Ending
from bot.tasks import Tasks

log = logging.getLogger(__name__)

LONGEST_BACKOFF = 600
TEMPORARY_RETRIES = 150
"""About a day's worth."""
BLOCKED_RETRIES = 6
PARTING_GLANCES = 20


class Scheduler:
    def __init__(self, dependencies: Dependencies, tasks: Tasks) -> None:
        self.dependencies = dependencies
        self.cases: dict[str, TableMessages] = {}
        self._tasks = tasks
        self._strain = dependencies.strain
        dependencies.host.listeners.append(self._on_commit)

    async def load(self) -> None:
        ledgers = await stored_games.load_sent_messages(self.dependencies.database)
        for table in self.dependencies.host.tables.values():
            case = self.cases[table.id] = TableMessages(self.dependencies, table)
            with suppress(KeyError, ValidationError):  # Then the messages are posted anew.
                case.ledger = SENT_MESSAGES.validate_json(ledgers[table.id])
            if case.ledger.revision != table.revision:
                case.ledger.doubt()

    def in_channel(self, channel_id: int) -> TableMessages | None:
        table = self.dependencies.host.in_channel(channel_id)
        return self.cases[table.id] if table else None

    def _on_commit(self, table: AnyTable) -> None:
        case = self.cases.get(table.id) or self.cases.setdefault(
            table.id, TableMessages(self.dependencies, table)
        )
        case.table, case.laid_out = table, {}
        self.wake(case)

    def wake(self, case: TableMessages, *, unblock: bool = False) -> None:
        """Have every message checked. A blocked lane sits out its backoff, unless `unblock`."""
        people = case.table.people if case.table.state is not None else ()
        strained = self._strain.is_felt()
        for key in (CHANNEL, *people):
            lane = case.lane(key)
            if strained and not unblock and case.can_wait(key):
                self._put_off(case, key, MOST_PUT_OFFS)
            elif unblock or not (lane.blocked and lane.retry):
                self._start(case, key)

    def _put_off(self, case: TableMessages, key: int, times_left: int) -> None:
        """Run a lane later, so that clicks go first and several moves share one edit."""

        def resume() -> None:
            lane.retry = None
            if times_left > 1 and self._strain.is_severe():
                self._put_off(case, key, times_left - 1)
            else:
                self._start(case, key)

        lane = case.lane(key)
        lane.retry = lane.retry or asyncio.get_running_loop().call_later(PUT_OFF_SECONDS, resume)

    async def part_with(self, table_id: str, user_id: int) -> None:
        """Give a player's last messages a moment to go out, before the player is forgotten."""
        if case := self.cases.get(table_id):
            lane = case.lane(user_id)
            for _glance in range(PARTING_GLANCES):
                if lane.running:
                    await asyncio.sleep(0.1)
            _cancel_retry(lane)

    def stop(self) -> None:
        """Call off the retries. The ledgers hold what is left to do."""
        for case in self.cases.values():
            for lane in case.lanes.values():
                _cancel_retry(lane)

    def _start(self, case: TableMessages, key: int) -> None:
        lane = case.lane(key)
        lane.dirty = True
        _cancel_retry(lane)
        if not lane.running:
            lane.running = True
            self._strain.busy.add(case.table.id)
            self._tasks.spawn(self._run(case, key), f"delivering game {case.table.id}")

    async def _run(self, case: TableMessages, key: int) -> None:
        lane = case.lane(key)
        try:
            while lane.dirty:
                lane.dirty = False
                await self._pass(case, key)
        except DeliveryError as error:
            self._back_off(case, key, error)
        except StoreError as error:
            self._back_off(case, key, TemporaryError(str(error)))
        finally:
            lane.running = False
        if key == CHANNEL and lane.failures:
            self._wake_desks(case)
        await self._rest(case)

    async def _pass(self, case: TableMessages, key: int) -> None:
        """Reconcile one lane, and wake the others if it changed what they should show."""
        ledger, lane = case.ledger, case.lane(key)
        if key == CHANNEL:
            before, was_blocked = (ledger.board_id, ledger.round), lane.blocked
            try:
                await channel.reconcile(case)
            except ChannelGoneError:
                await self.close(case)
            if was_blocked or before != (ledger.board_id, ledger.round):
                self._wake_desks(case)
        elif key in case.table.people:
            closed = ledger.desk(key).dms_closed
            await desk.reconcile(case, key)
            if closed != ledger.desk(key).dms_closed:
                self._start(case, CHANNEL)
        lane.failures, lane.blocked = 0, False

    def _wake_desks(self, case: TableMessages) -> None:
        for key, lane in case.lanes.items():
            if key != CHANNEL and not (lane.retry and lane.failures):
                self._start(case, key)

    async def close(self, case: TableMessages) -> None:
        """End a game whose channel is out of reach for good."""
        with suppress(GameOverError):
            await self.dependencies.host.change(
                case.table.id, lambda table: replace(table, ending=Ending.CHANNEL_GONE)
            )

    def _back_off(self, case: TableMessages, key: int, error: DeliveryError) -> None:
        lane = case.lane(key)
        lane.failures += 1
        lane.blocked = not isinstance(error, TemporaryError)
        # Which player's lane failed stays out of the log.
        if lane.failures == 1:
            log.warning("A message of game %s is delayed (%s).", case.table.id, error)
        if lane.failures <= (BLOCKED_RETRIES if lane.blocked else TEMPORARY_RETRIES):
            _cancel_retry(lane)
            delay = min(2 ** (lane.failures - 1), LONGEST_BACKOFF)
            lane.retry = asyncio.get_running_loop().call_later(delay, self._start, case, key)

    async def _rest(self, case: TableMessages) -> None:
        """When the last lane stops: store the ledger, or let go of a game that has ended."""
        lanes = case.lanes.values()
        if case.answering or any(lane.running for lane in lanes):
            return
        case.laid_out = {}
        self._strain.busy.discard(case.table.id)
        if any(lane.retry and not lane.failures for lane in lanes):
            return  # One that was put off is about to run.
        if case.table.ending and not any(lane.retry for lane in lanes):
            with suppress(StoreError):  # Then it is let go after the next start.
                await self.dependencies.host.forget(case.table.id)
                self.cases.pop(case.table.id, None)
        else:
            right = not any(lane.failures for lane in lanes)
            case.ledger.revision = case.table.revision if right else -1
            await case.save()


def _cancel_retry(lane: SendQueue) -> None:
    if lane.retry:
        lane.retry.cancel()
        lane.retry = None
