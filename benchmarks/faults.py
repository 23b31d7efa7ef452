"""`python -m benchmarks.faults`: play games on a Discord that keeps failing."""

import asyncio
import random

import typer

from benchmarks.outages import Outages
from benchmarks.trial import Report, Trial

FAILURE_RATE = 0.2
DROP_SECONDS = 5, 25
NONCE_SECONDS = 60


async def _drop_gateway(trial: Trial) -> None:
    """Every other drop ends the session, so that the events in between are lost."""
    for drop in range(1000):
        await asyncio.sleep(trial.chance.uniform(*DROP_SECONDS))
        trial.fake.gateway.drop(resumable=drop % 2 == 0)
        await trial.connected()


async def run(games: int, seed: int, length: int) -> Report:
    async with (
        Trial.of(games, seed, length, midnights=1 + games // 3, threads=True) as trial,
        trial.bot(),
        asyncio.TaskGroup() as group,
    ):
        fake, outages = trial.fake, Outages(trial.fake.guilds)
        fake.messages.nonce_seconds = NONCE_SECONDS
        await trial.connected()
        fake.mishaps.rate = FAILURE_RATE
        troubles = [group.create_task(_drop_gateway(trial))] + [
            group.create_task(outages.run(party, random.Random(f"{seed}:{number}")))
            for number, party in enumerate(trial.parties)
        ]
        report = await trial.finish()
        for trouble in troubles:
            trouble.cancel()
        figures = {
            "failed on purpose": fake.mishaps.counts.total(),
            "failures": dict(sorted(fake.mishaps.counts.items())),
            "gateway": dict(fake.gateway.counts),
            "outages": dict(sorted(outages.counts.items())),
        }
    return Report(report.figures | figures, report.problems)


def main(games: int = 20, seed: int = 0, length: int = 2) -> None:
    """Play so many games while requests fail, the gateway drops and channels go out of reach."""
    asyncio.run(run(games, seed, length)).print_and_exit()


if __name__ == "__main__":
    typer.run(main)
