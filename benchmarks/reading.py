"""The time and memory that reading a deck file takes, as the deck grows."""

import functools
import io
import json
import random
import time
import tracemalloc
from collections.abc import Callable

import openpyxl
import yaml

from bot.decks import shipped
from bot.decks.files import read
from bot.decks.files.export import as_csv
from bot.decks.model import BLANK, Deck, Prompt

SIZES = (3_000, 30_000)


@functools.cache
def made_up(size: int) -> Deck:
    """Distinct cards of the shipped answers' words, one in four a prompt."""
    words = sorted({word for card in shipped.load("en").answers for word in card.split()})
    words = [word for word in words if word.isalpha()]
    chance = random.Random(size)
    texts = [" ".join(chance.choices(words, k=6)) for _ in range(size)]
    prompts = tuple(Prompt(f"{text} {BLANK}.") for text in texts[: size // 4])
    return Deck(prompts, tuple(texts[size // 4 :]))


def as_text(deck: Deck) -> bytes:
    return "\n".join((*deck.answers, "-----", *(card.text for card in deck.prompts))).encode()


def as_json(deck: Deck) -> bytes:
    black = [{"text": card.text, "pick": card.pick} for card in deck.prompts]
    return json.dumps({"white": deck.answers, "black": black}).encode()


def as_json5(deck: Deck) -> bytes:
    calls = [[[card.text.partition(BLANK)[0], {}, "."]] for card in deck.prompts]
    return f"{{calls: {calls}, responses: {list(deck.answers)}}}".encode()


def as_yaml(deck: Deck) -> bytes:
    piles = {"Black": [card.text for card in deck.prompts], "White": list(deck.answers)}
    return yaml.safe_dump(piles).encode()


def as_xlsx(deck: Deck) -> bytes:
    book = openpyxl.Workbook(write_only=True)
    for name, texts in ("Prompts", [card.text for card in deck.prompts]), ("Answers", deck.answers):
        sheet = book.create_sheet(name)
        for text in texts:
            sheet.append([text])
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


FORMATS: dict[str, Callable[[Deck], bytes]] = {
    "CSV": as_csv,
    "Text": as_text,
    "JSON": as_json,
    "JSON5": as_json5,
    "YAML": as_yaml,
    "xlsx": as_xlsx,
}


def measure(content: bytes, size: int) -> tuple[float, float, float]:
    """The file's megabytes, the processor's seconds, and the megabytes allocated at the peak."""
    start = time.process_time()
    deck = read(content).deck
    seconds = time.process_time() - start
    assert len(deck.prompts) + len(deck.answers) == size
    tracemalloc.start()  # in a run of its own, since tracing is slow
    read(content)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return len(content) / 1e6, seconds, peak / 1e6


def main() -> None:
    print("| Format | File, MB | Time, s | Memory, MB |\n|---|---|---|---|")  # noqa: T201
    for name, write in FORMATS.items():
        read(write(made_up(100)))  # so that no import is timed
        small, large = (measure(write(made_up(size)), size) for size in SIZES)
        cells = (f"{a:.2f} to {b:.2f} ({b / a:.1f}x)" for a, b in zip(small, large, strict=True))
        print(f"| {name} | {' | '.join(cells)} |", flush=True)  # noqa: T201


if __name__ == "__main__":
    main()
