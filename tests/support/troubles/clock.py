"""A clock for simcord that moves only when a test waits."""

import simcord

REAL_SECONDS = 0.25
"""The longest timer that still runs out by itself, so that a click gets over the bot's polling."""
PATIENCE_SECONDS = 60


def hold_the_clock(monkeypatch):
    """Keep simcord from sitting out timers in real time. Call this before a world is made.

    A retry that is due in a second then comes when the test waits a second, and not before.
    """
    schedule, start = simcord.Env._schedule_timer, simcord.Env.start

    def schedule_if_short(env, record, *args):
        if record.when - env._virtual_time <= REAL_SECONDS:
            schedule(env, record, *args)

    async def start_patiently(env):
        env.settle_timeout = PATIENCE_SECONDS
        await start(env)

    monkeypatch.setattr(simcord.Env, "_schedule_timer", schedule_if_short)
    monkeypatch.setattr(simcord.Env, "start", start_patiently)
