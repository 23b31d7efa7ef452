"""A scenario's figures."""

from dataclasses import dataclass, field

import typer

from benchmarks.load.tally import Tally


@dataclass
class Report:
    tallies: dict[str, Tally] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    """The figures that belong to no one tally, a line each."""

    def print(self) -> None:
        for name, tally in self.tallies.items():
            lines = (f"{label}: {figure}" for label, figure in tally.figures().items())
            typer.echo("\n  ".join([name, *lines]))
        for note in self.notes:
            typer.echo(note)
