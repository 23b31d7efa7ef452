"""The `rackbot deck check` command, which reads a deck file and reports its problems."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.support import CommandError
from bot.decks import files, shipped
from bot.decks.files.rows import Role
from bot.decks.model import MOST_BYTES, Remark

deck = typer.Typer(help="Work with deck files.", no_args_is_help=True)


@deck.command()
def check(
    file: Annotated[str, typer.Argument(help="A deck file, or the name of a shipped deck.")],
    second_file: Annotated[
        str | None, typer.Argument(help="If prompts and answers are in two files, the other one.")
    ] = None,
    kind: Annotated[
        Role | None, typer.Option(help="What all the cards are, in a lone file that does not say.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the cards as JSON.")] = False,
) -> None:
    """Read FILE as `/decks import` does, and list what is dropped or looks wrong."""
    second = _content(second_file) if second_file else None
    reading = files.read(_content(file), second, kind.value if kind else None)
    prompts, answers = reading.deck.prompts, reading.deck.answers
    if as_json:
        listed = [{"text": prompt.text, "pick": prompt.pick} for prompt in prompts]
        cards = json.dumps({"prompts": listed, "answers": answers}, ensure_ascii=False)
        typer.echo(cards.encode())  # as bytes, so that it is UTF-8 on Windows too
    else:
        typer.echo(
            f"Prompts: {len(prompts)}. Answers: {len(answers)}. Dropped: {len(reading.dropped)}."
        )
    _list(reading.dropped, err=as_json)
    if reading.notes:
        typer.echo("Check this:", err=as_json)
        _list(reading.notes, err=as_json)
    if reading.doubts:
        typer.echo(f"Kept, but may be misread: {len(reading.doubts)}.", err=as_json)
        _list(reading.doubts, err=as_json)
    if reading.lowered and not as_json:
        count, first = len(reading.lowered), reading.lowered[0]
        typer.echo(f"Answers given a small first letter: {count}, such as {first!r}.")


def _list(remarks: Sequence[Remark], *, err: bool) -> None:
    for remark in remarks:
        typer.echo(f"{remark.where}: {remark.text!r}. {remark.reason}", err=err)


def _content(name: str) -> bytes:
    try:
        with shipped.files().get(name, Path(name)).open("rb") as file:
            return file.read(MOST_BYTES + 1)
    except OSError as error:
        raise CommandError(f"{name} cannot be read: {error.strerror}.") from None
