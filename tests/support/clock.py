"""A clock for simcord on which a slow machine passes the same tests as a fast one."""

import simcord

HUNG_SECONDS = 60
POLL_SECONDS = 0.002
"""How often simcord looks whether the bot has gone idle."""


class HeldClockEnv(simcord.Env):
    """A simcord environment in which no timer runs in real time.

    Once the bot is idle, the clock jumps to each short timer. A long one runs out only when a
    test waits.
    """

    short_seconds = 3
    """The longest timer that runs out by itself."""

    def __init__(self, bot):
        super().__init__(bot, settle_timeout=HUNG_SECONDS)
        self._short_timers = []

    def _schedule_timer(self, record, *_args):
        if record.when - self._virtual_time <= self.short_seconds:
            self._short_timers.append(record)

    def _next_short_timer(self):
        self._short_timers = [
            timer
            for timer in self._short_timers
            if timer.when > self._virtual_time and not timer.handle.cancelled()
        ]
        return min((timer.when for timer in self._short_timers), default=None)

    async def advance_time(self, seconds):
        """Go a microsecond further, or rounding could leave out a timer that is due at the end."""
        await super().advance_time(seconds + 1e-6)

    async def _settle_internal(self, *, dispatch=None, _deadline=None, **_timeouts):
        deadline = _deadline or self._loop.time() + HUNG_SECONDS
        await super()._settle_internal(idle=POLL_SECONDS, dispatch=dispatch, _deadline=deadline)
        while not self._advancing and (due := self._next_short_timer()):
            await self._advance_to(due, deadline)
