"""`python -m benchmarks.crash`: kill the bot again and again while games are played."""

import asyncio

import typer

from benchmarks.trial import Report, Trial


async def _live(trial: Trial) -> None:
    """Wait for the instant of the next kill."""
    chance = trial.chance
    lot = chance.random()
    if lot < 0.1:  # while it starts
        await asyncio.sleep(chance.uniform(0, 1.5))
        return
    await trial.connected()
    # Some lives are long enough for a vote to close, and for a round's result to have its time.
    await asyncio.sleep(chance.uniform(12, 20) if lot > 0.9 else chance.uniform(0, 3))


async def run(kills: int, games: int, seed: int, length: int) -> Report:
    async with Trial.of(games, seed, length, midnights=1 + kills // 3) as trial:
        trial.replacing = True
        for _ in range(kills):
            async with trial.bot():
                await _live(trial)
        async with trial.bot():
            report = await trial.finish()
    return Report({"kills": kills, **report.figures}, report.problems)


def main(kills: int = 500, games: int = 20, seed: int = 0, length: int = 2) -> None:
    """SIGKILL the bot at random instants, while so many games are always in play."""
    asyncio.run(run(kills, games, seed, length)).print_and_exit()


if __name__ == "__main__":
    typer.run(main)
