"""`python -m benchmarks.load SCENARIO`. It needs POSIX signals."""

import asyncio
import functools
from collections.abc import Callable, Coroutine

import typer

from benchmarks.load import daily, footprint, memory, mixed, requests, servers, soak
from benchmarks.load.report import Report

Scenario = Callable[..., Coroutine[None, None, Report]]

SCENARIOS: dict[str, Scenario] = {
    "requests": requests.run,
    "saturation": mixed.saturation,
    "latency": mixed.latency,
    "servers": servers.run,
    "memory": memory.run,
    "imports": footprint.imports,
    "evening": footprint.evening,
    "soak": soak.run,
    "daily-taps": daily.taps,
    "midnight": daily.midnight,
}

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)


def _command(scenario: Scenario) -> Callable[..., None]:
    @functools.wraps(scenario)  # which makes its parameters the options
    def command(**options: object) -> None:
        asyncio.run(scenario(**options)).print()

    return command


for _name, _scenario in SCENARIOS.items():
    app.command(_name)(_command(_scenario))


@app.command("all")
def everything() -> None:
    """Every scenario, at its full size."""
    for name, scenario in SCENARIOS.items():
        typer.echo(f"\n# {name}")
        asyncio.run(scenario()).print()


if __name__ == "__main__":
    app()
