"""Sheets on which a judge compares two decks without knowing which is which, or checks grammar.

A deck is a file or a shipped deck's name. Several, with commas between, are mixed.

    uv run python -m benchmarks.blind_reading pairs sv-2 sv SEED
    uv run python -m benchmarks.blind_reading score verdicts.txt SEED
    uv run python -m benchmarks.blind_reading sentences sv,sv-2 SEED
    uv run python -m benchmarks.blind_reading matches en,en-2 cah-all-compact.json

`pairs` prints 180 pairs of deals, each a one-card prompt and seven answers. The judge finds each
side's best play, and says which would get the bigger laugh from friends of 13 to 35.

`sentences` prints 300 prompts that are filled at random. The judge counts those that a native
speaker could not read aloud as well-formed, whatever their sense.
"""

import random
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import TypeVar

import typer

from bot.decks import shipped
from bot.decks.files import read
from bot.decks.model import Deck, text_of
from bot.decks.removed import key_of
from bot.decks.sentence import capitalise, fill

PAIRS = 180
SENTENCES = 300
HAND = 7
_T = TypeVar("_T")

app = typer.Typer(help=__doc__, no_args_is_help=True)


def _mix(names: str) -> Deck:
    files = (shipped.files().get(name, Path(name)) for name in names.split(","))
    return Deck.of([card for file in files for card in read(file.read_bytes()).deck.cards])


def _drawn(cards: Sequence[_T], chance: random.Random) -> Iterator[_T]:
    """The cards, shuffled again each time that they run out."""
    while True:
        yield from chance.sample(cards, len(cards))


def _deals(deck: Deck, chance: random.Random) -> Iterator[str]:
    answers = _drawn(deck.answers, chance)
    for prompt in _drawn([prompt for prompt in deck.prompts if prompt.pick == 1], chance):
        yield f"{prompt.text}\n   " + " | ".join(map(capitalise, islice(answers, HAND)))


def _our_sides(seed: str) -> list[str]:
    return random.Random(seed).sample("AB" * (PAIRS // 2), PAIRS)


@app.command()
def pairs(ours: str, theirs: str, seed: str) -> None:
    """Print pairs of deals, A and B. Each deck is A in half of them."""
    chance = random.Random(f"{seed} deals")
    deals = [_deals(_mix(names), chance) for names in (ours, theirs)]
    for number, side in enumerate(_our_sides(seed), start=1):
        first, second = map(next, deals if side == "A" else deals[::-1])
        typer.echo(f"Pair {number}\nA. {first}\nB. {second}\n")


@app.command()
def score(verdicts: Path, seed: str) -> None:
    """Count our wins. Each line of VERDICTS begins with a pair's number and the funnier side."""
    chosen = dict(line.split()[:2] for line in verdicts.read_text("utf-8").splitlines() if line)
    wins = sum(chosen[str(number)] == side for number, side in enumerate(_our_sides(seed), start=1))
    typer.echo(f"{wins} of {PAIRS}")


@app.command()
def sentences(names: str, seed: str) -> None:
    """Print prompts that are filled with answers at random."""
    deck, chance = _mix(names), random.Random(seed)
    answers = _drawn(deck.answers, chance)
    for number, prompt in enumerate(islice(_drawn(deck.prompts, chance), SENTENCES), start=1):
        pieces = fill(prompt, list(islice(answers, prompt.pick)))
        typer.echo(f"{number}. {''.join(piece.text for piece in pieces)}")


@app.command()
def matches(ours: str, theirs: str) -> None:
    """Print each of our cards of three words or more that their decks have too."""
    known = {key_of(text_of(card)) for card in _mix(theirs).cards}
    long = [text for text in map(text_of, _mix(ours).cards) if len(text.split()) >= 3]
    found = [text for text in long if key_of(text) in known]
    typer.echo("\n".join((*found, f"{len(found)} of {len(long)}, among {len(known)} of theirs")))


if __name__ == "__main__":
    app()
