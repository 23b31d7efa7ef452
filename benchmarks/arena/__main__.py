"""The arena's command line, and the table of results that it prints."""

from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import ceil
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import track

from benchmarks.arena.bout import Bout, Tally, play_deal, share_won, warm_up
from benchmarks.arena.players import PLAYERS
from bot.games.racko.types import SEATS

STANDARD_BOUTS = (
    Bout("normal", "bucket"),
    Bout("normal", "chain"),
    Bout("expert", "bucket"),
    Bout("expert", "chain"),
    Bout("expert", "normal"),
    Bout("expert", "bucket", seats=4),
    Bout("normal", "easy", matches=True),
    Bout("normal", "easy", matches=True, bonus=True),
    Bout("expert", "normal", matches=True),
    Bout("expert", "normal", matches=True, bonus=True),
    Bout("expert", "normal", seats=4),
    Bout("expert", "chain", seats=4),
    Bout("normal", "chain", seats=4),
)
HEADING = "| Bout | Games | Won, % | Stalled | Mean move, ms | Worst, ms |\n" + "|---" * 6 + "|"


def _title(bout: Bout) -> str:
    rivals = bout.rival if bout.seats == 2 else f"{bout.seats - 1} {bout.rival}"
    kind = "matches" if bout.matches else "hands"
    return f"{bout.player} v {rivals}, {kind}{', Bonus' if bout.bonus else ''}"


def _row(bout: Bout, tallies: Sequence[Tally]) -> str:
    won, margin = share_won(tallies)
    mean = sum(tally.thinking for tally in tallies) / sum(tally.moves for tally in tallies)
    return (
        f"| {_title(bout)} | {len(tallies) * bout.seats:,} | {100 * won:.1f} ± {100 * margin:.1f} "
        f"| {sum(tally.stalled for tally in tallies)} "
        f"| {1000 * mean:.2f} | {1000 * max(tally.slowest for tally in tallies):.1f} |"
    )


def main(
    player: Annotated[str | None, typer.Argument(help=", ".join(PLAYERS))] = None,
    rival: Annotated[str, typer.Argument()] = "normal",
    seats: Annotated[int, typer.Option(min=min(SEATS), max=max(SEATS))] = 2,
    to_500: Annotated[bool, typer.Option(help="Play matches, not single hands.")] = False,
    bonus: bool = False,
    hands: Annotated[int, typer.Option(min=8)] = 10_000,
    matches: Annotated[int, typer.Option(min=8)] = 400,
    seed: str = "report",
    workers: Annotated[int, typer.Option(min=1)] = 2,
) -> None:
    """Play PLAYER against a table of RIVAL. With no PLAYER, play the standard bouts."""
    if unknown := {player or rival, rival} - PLAYERS.keys():
        raise typer.BadParameter(f"{min(unknown)} is not one of {', '.join(PLAYERS)}")
    bouts = [Bout(player, rival, seats, to_500, bonus)] if player else STANDARD_BOUTS
    console = Console(stderr=True)
    typer.echo(HEADING)
    for bout in bouts:
        with ProcessPoolExecutor(workers, initializer=warm_up, initargs=(bout,)) as pool:
            deals = ceil((matches if bout.matches else hands) / bout.seats)
            seeds = [f"{seed} {deal}" for deal in range(deals)]
            played = pool.map(partial(play_deal, bout), seeds, chunksize=1 + deals // 200)
            bar = track(
                played,
                _title(bout),
                deals,
                console=console,
                transient=True,
                disable=not console.is_terminal,
            )
            typer.echo(_row(bout, list(bar)))


if __name__ == "__main__":
    typer.run(main)
