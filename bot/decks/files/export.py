"""Writing a deck as CSV."""

import csv
import io

from bot.decks.files import labels
from bot.decks.model import Deck
from bot.formula_escaping import safe_cell


def as_csv(deck: Deck) -> bytes:
    """Return the deck as a CSV file that imports back unchanged.

    Its "exact text" heading tells the importer not to clean the cards.
    """
    file = io.StringIO()
    writer = csv.writer(file)
    writer.writerow(("kind", labels.EXACT_TEXT, "pick", "symbol"))
    writer.writerows(
        ("prompt", safe_cell(prompt.text), prompt.pick, prompt.symbol) for prompt in deck.prompts
    )
    writer.writerows(("answer", safe_cell(answer), "", "") for answer in deck.answers)
    return file.getvalue().encode("utf-8-sig")
