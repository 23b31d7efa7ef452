"""What `/decks import` shows of a file before it is saved."""

import random
from collections.abc import Sequence
from itertools import cycle, islice

from bot.decks.markdown import plain, sentence
from bot.decks.model import MOST_BYTES, Deck, Reading, Remark
from bot.decks.server_decks import ServerDecks
from bot.i18n import ENGLISH, _, ngettext, spoken
from bot.text import escape, length, shorten
from bot.ui.layout import TEXT_LIMIT, Block, File, Text
from cogs.decks.describing import counts

SAMPLES = 3
SAMPLE_LENGTH = 700
LISTED = 5
"""How many cards of a list are shown. A longer one comes as a file too."""


def blocks(server_decks: ServerDecks, title: str, reading: Reading, *, cards: bool) -> list[Block]:
    """The counts, some sentences, and what looks wrong or was dropped. `cards` may be withheld."""
    texts = [Text(f"### {title}\n{counts(reading.deck)}")]
    if cards:
        texts += _samples(server_decks, reading.deck) + _lowered(reading.lowered)
    else:
        texts.append(Text(_("I show an adult deck's cards only in an age-restricted channel.")))
    if not (reading.deck.prompts and reading.deck.answers):
        texts.append(Text(_("-# Is the other kind in a file of its own? Add it as `second_file`.")))
    room = (TEXT_LIMIT - 500 - sum(length(text.markdown) for text in texts)) // 2
    doubted = ngettext(
        "⚠️ **{count} card may be misread**, and is kept",
        "⚠️ **{count} cards may be misread**, and are kept",
        len(reading.doubts),
    )
    dropped = ngettext(
        "**{count} card was dropped**", "**{count} cards were dropped**", len(reading.dropped)
    )
    return [
        *texts,
        *_listed(doubted, reading.doubts, "misread.txt", room, cards=cards),
        *_listed(dropped, reading.dropped, "dropped.txt", room, cards=cards),
    ]


def _samples(server_decks: ServerDecks, deck: Deck) -> list[Text]:
    """A few sentences made of the deck's cards. One with a single kind borrows the other."""
    usual = server_decks.shipped.get(spoken(), server_decks.shipped[ENGLISH]).deck
    prompts, answers = deck.prompts or usual.prompts, deck.answers or usual.answers
    drawn = cycle(random.sample(answers, min(len(answers), 100)))
    lines = [
        sentence(prompt, list(islice(drawn, prompt.pick)))
        for prompt in random.sample(prompts, min(len(prompts), 50)) * SAMPLES
    ]
    short = [line for line in lines if length(line) <= SAMPLE_LENGTH][:SAMPLES]
    return [Text(_("Examples:")), *(Text(f"- {line}") for line in short or lines[:1])]


def _lowered(answers: Sequence[str]) -> list[Text]:
    if not answers:
        return []
    text = ngettext(
        "-# {count} answer now starts with a small letter, to fit in a sentence: “{card}”.",
        "-# {count} answers now start with a small letter, to fit in a sentence. The first is "
        "“{card}”.",
        len(answers),
    )
    return [Text(text.format(count=len(answers), card=escape(shorten(plain(answers[0]), 60))))]


def _listed(
    heading: str, remarks: Sequence[Remark], file_name: str, room: int, *, cards: bool
) -> list[Block]:
    """The remarks as a list, or if they do not fit, the first few and a file of all."""
    lines = [
        f"{each.where}: {each.reason}" + (f" “{each.text}”" if cards and each.text else "")
        for each in remarks
    ]
    shown: list[Block] = [Text(heading.format(count=len(lines)))] if lines else []
    for place, line in enumerate(lines):
        text = f"-# {escape(line)}"
        if (room := room - length(text) - 1) < 0 or place == LISTED:
            return [*shown, File(file_name, "\n".join(lines).encode()[: MOST_BYTES // 2])]
        shown.append(Text(text))
    return shown
