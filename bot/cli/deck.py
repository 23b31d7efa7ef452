"""`rackbot deck check FILE`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.support import CommandError
from bot.decks import files, shipped
from bot.decks.model import MOST_BYTES

deck = typer.Typer(help="Work with deck files.", no_args_is_help=True)


@deck.command()
def check(
    file: Annotated[str, typer.Argument(help="A deck file, or en or sv for a shipped deck.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print the cards as JSON.")] = False,
) -> None:
    """Read FILE as `/decks import` does, and list what would be dropped."""
    reading = files.read(_content(file))
    prompts, answers = reading.deck.prompts, reading.deck.answers
    if as_json:
        listed = [{"text": prompt.text, "pick": prompt.pick} for prompt in prompts]
        cards = json.dumps({"prompts": listed, "answers": answers}, ensure_ascii=False)
        typer.echo(cards.encode())  # as bytes, so that it is UTF-8 on Windows too
    else:
        typer.echo(
            f"Prompts: {len(prompts)}. Answers: {len(answers)}. Dropped: {len(reading.dropped)}."
        )
    for dropped in reading.dropped:
        typer.echo(f"{dropped.where}: {dropped.text!r}. {dropped.reason}", err=as_json)


def _content(name: str) -> bytes:
    try:
        with shipped.files().get(name, Path(name)).open("rb") as file:
            return file.read(MOST_BYTES + 1)
    except OSError as error:
        raise CommandError(f"{name} cannot be read: {error.strerror}.") from None
