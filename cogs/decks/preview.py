"""The preview of a deck that `/decks import` shows before storing it."""

import random
from collections.abc import Iterable, Sequence
from itertools import cycle, islice

from bot.decks.files.cards import key
from bot.decks.markdown import plain, sentence
from bot.decks.model import MOST_BYTES, Deck, Reading, Remark, text_of
from bot.i18n import _, ngettext
from bot.text import escape, length, shorten
from bot.ui.layout import TEXT_LIMIT, Block, File, Text
from cogs.decks.describing import counts

SAMPLES = 3
SAMPLE_LENGTH = 400
NOTES = 3
NEWEST = 3
QUOTED_LENGTH = 70
QUESTION_LENGTH = 1200
"""How many of a message's characters the import preview leaves free for the text below it.

That text asks "Save it?", and lists any cards that would be lost.
"""
LISTED = 5
"""How many warnings or dropped cards the message lists. More are attached as a file."""


def blocks(title: str, reading: Reading, usual: Deck, *, cards: bool) -> list[Block]:
    """Build the preview: card counts, sample sentences, warnings and dropped cards.

    If `cards` is False, no card text is shown. A deck with only prompts or only answers borrows the
    other kind from `usual` for its samples.
    """
    texts = [Text(f"### {title}\n{counts(reading.deck)}")]
    texts += (_note(each, cards=cards) for each in reading.notes[:NOTES])
    if cards:
        texts += _samples(reading.deck, usual) + _lowered(reading.lowered)
    else:
        texts.append(Text(_("I show an adult deck's cards only in an age-restricted channel.")))
    if not (reading.deck.prompts and reading.deck.answers):
        texts.append(Text(_("-# Is the other kind in a file of its own? Add it as `second_file`.")))
    room = (TEXT_LIMIT - QUESTION_LENGTH - sum(length(text.markdown) for text in texts)) // 2
    doubted = ngettext(
        "⚠️ **{count} card may be misread**, and is kept",
        "⚠️ **{count} cards may be misread**, and are kept",
        len(reading.doubts),
    )
    dropped = ngettext(
        "**{count} card was dropped**", "**{count} cards were dropped**", len(reading.dropped)
    )
    more_notes = [_file("warnings.txt", _lines(reading.notes, cards=cards))]
    return [
        *texts,
        *(more_notes if len(reading.notes) > NOTES else ()),
        *_listed(doubted, reading.doubts, "misread.txt", room, cards=cards),
        *_listed(dropped, reading.dropped, "dropped.txt", room, cards=cards),
    ]


def lost_cards(old: Deck, new: Deck, *, cards: bool) -> list[Block]:
    """Build the text that says how many of `old`'s cards would be lost if `new` replaced it.

    Only if `cards` is True does it also quote the last few lost prompts and answers, and attach the
    full list as a file if there are more.
    """
    kept = {key(text_of(card)) for card in new.cards}
    lost = Deck.of([card for card in old.cards if key(text_of(card)) not in kept])
    if not (count := len(lost.cards)):
        return [Text(_("The file has all of its cards."))]
    text = ngettext(
        "**{count} of its cards is not in the file**, and will go.",
        "**{count} of its cards are not in the file**, and will go.",
        count,
    )
    blocks: list[Block] = [Text(text.format(count=count))]
    if cards:
        named = Deck(lost.prompts[-NEWEST:], lost.answers[-NEWEST:]).cards
        blocks += (Text(f"- {_short(text_of(card))}") for card in named)
        if len(named) < count:
            blocks.append(_file("will-go.txt", map(text_of, lost.cards)))
    return blocks


def _short(card: str) -> str:
    return escape(shorten(plain(card), QUOTED_LENGTH))


def _note(note: Remark, *, cards: bool) -> Text:
    example = f": “{escape(note.text)}”" if cards else ""
    return Text(f"⚠️ {escape(note.reason)}\n-# {escape(shorten(note.where, 60))}{example}")


def _samples(deck: Deck, usual: Deck) -> list[Text]:
    prompts, answers = deck.prompts or usual.prompts, deck.answers or usual.answers
    if not (prompts and answers):
        return []
    drawn = cycle(random.sample(answers, min(len(answers), 100)))
    lines = [
        sentence(prompt, list(islice(drawn, prompt.pick)))
        for prompt in random.sample(prompts, min(len(prompts), 50)) * SAMPLES
    ]
    short = [line for line in lines if length(line) <= SAMPLE_LENGTH][:SAMPLES]
    return [Text(_("Examples:")), *(Text(f"- {line}", spare=True) for line in short or lines[:1])]


def _lowered(answers: Sequence[str]) -> list[Text]:
    if not answers:
        return []
    text = ngettext(
        "-# {count} answer now starts with a small letter, to fit in a sentence: “{card}”.",
        "-# {count} answers now start with a small letter, to fit in a sentence. The first is "
        "“{card}”.",
        len(answers),
    )
    return [Text(text.format(count=len(answers), card=_short(answers[0])))]


def _lines(remarks: Sequence[Remark], *, cards: bool) -> list[str]:
    return [
        f"{each.where}: {each.reason}" + (f" “{each.text}”" if cards and each.text else "")
        for each in remarks
    ]


def _file(name: str, lines: Iterable[str]) -> File:
    return File(name, "\n".join(lines).encode()[: MOST_BYTES // 4])


def _listed(
    heading: str, remarks: Sequence[Remark], file_name: str, room: int, *, cards: bool
) -> list[Block]:
    """List an import's warnings or dropped cards under `heading`, quoting cards only if `cards`.

    If they do not fit in `room` characters, show the first few and attach them all as `file_name`.
    """
    lines = _lines(remarks, cards=cards)
    shown: list[Block] = [Text(heading.format(count=len(lines)))] if lines else []
    for place, line in enumerate(lines):
        text = f"-# {escape(line)}"
        if (room := room - length(text) - 1) < 0 or place == LISTED:
            return [*shown, _file(file_name, lines)]
        shown.append(Text(text))
    return shown
