"""A scenario's figures, and how they stand against its targets."""

from dataclasses import dataclass, field

import typer

from benchmarks.load.tally import Tally


@dataclass
class Report:
    tallies: dict[str, Tally] = field(default_factory=dict)
    verdicts: list[tuple[str, bool]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def judge(self, figure: str, target: str, *, met: bool) -> None:
        self.verdicts.append((f"{figure} (target: {target})", met))

    def print(self) -> None:
        for name, tally in self.tallies.items():
            lines = (f"{label}: {figure}" for label, figure in tally.figures().items())
            typer.echo("\n  ".join([name, *lines]))
        for note in self.notes:
            typer.echo(note)
        for text, met in self.verdicts:
            typer.echo(f"{'met' if met else 'MISSED'}: {text}")
