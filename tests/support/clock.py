"""A clock for simcord on which a slow machine passes the same tests as a fast one."""

import simcord

HUNG_SECONDS = 60


class HeldClockEnv(simcord.Env):
    """A simcord environment in which a long timer runs out only when a test waits.

    simcord's own has one timeout, both for the timers that it sits out in real time and for how
    long the bot may work. Here they are two.
    """

    real_seconds = 3
    """The longest timer that runs out by itself."""

    def __init__(self, bot):
        super().__init__(bot, settle_timeout=HUNG_SECONDS)

    def _schedule_timer(self, record, *args):
        if record.when - self._virtual_time <= self.real_seconds:
            super()._schedule_timer(record, *args)
