"""Any bytes give a deck or a clear error, and an export reads as the deck that it came from."""

import csv
import io
from contextlib import suppress

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from bot.decks.files import cards, read
from bot.decks.files.export import as_csv
from bot.decks.model import BLANK, Deck, DeckError, Prompt, Symbol
from bot.text import visible
from tests.decks.files.samples import TEXTS, WORKBOOKS

seeded = settings(derandomize=True, max_examples=300, deadline=None, database=None)
PIECES = [
    *"=+-@'\",;| \t\n[]{}:#.?_0é\u200b\u0301",
    *("___", "<b>", "&amp;", "\\n", "prompt", "answer", "kind", "text", "white", "A dog", "sep="),
]
awkward = st.lists(st.sampled_from(PIECES) | st.characters(), max_size=8).map("".join)
FILES = [*(text.encode() for text in TEXTS.values()), *WORKBOOKS.values()]


@st.composite
def mutated(draw):
    content = bytearray(draw(st.sampled_from(FILES)))
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.integers(0, len(content)))
        new = draw(st.binary(max_size=3) | st.sampled_from(PIECES).map(str.encode))
        content[start : start + draw(st.integers(0, 12))] = new
    return bytes(content)


@st.composite
def decks(draw):
    prompts, answers = {}, {}
    for text in draw(st.lists(awkward, max_size=5)):
        with suppress(DeckError):
            card = cards.exact_prompt(visible(text), draw(st.integers(1, 3)))
            symbol = draw(st.none() | st.sampled_from(Symbol))
            prompts[cards.key(card.text)] = Prompt(card.text, card.pick, symbol)
    for text in draw(st.lists(awkward, max_size=5)):
        with suppress(DeckError):
            answers[cards.key(text)] = cards.exact_answer(visible(text))
    assume(prompts or answers)
    return Deck(tuple(prompts.values()), tuple(answers.values()))


@settings(seeded, max_examples=1000)
@given(st.binary() | awkward.map(lambda text: text.encode(errors="ignore")) | mutated())
def test_any_bytes_give_a_playable_deck_or_a_message(content):
    try:
        deck = read(content).deck
    except DeckError as error:
        message = str(error)
    else:
        assert all(card.text.count(BLANK) in (0, card.pick) for card in deck.prompts)
        assert read(as_csv(deck)).deck == deck
        return
    assert message.endswith(".")


@seeded
@given(decks())
def test_an_export_reads_as_the_same_deck(deck):
    reading = read(as_csv(deck))
    assert (reading.deck, reading.dropped) == (deck, ())


@seeded
@given(decks())
def test_no_exported_cell_is_a_formula_under_any_delimiter(deck):
    text = as_csv(deck).decode("utf-8-sig")
    for delimiter in ",;\t|":
        for quoting in (csv.QUOTE_MINIMAL, csv.QUOTE_NONE):
            for row in csv.reader(io.StringIO(text), delimiter=delimiter, quoting=quoting):
                assert not any(cell.lstrip().startswith(tuple("=+-@")) for cell in row)
