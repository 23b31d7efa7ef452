"""Building a deck from the raw cards of one or two files, and listing dropped or suspect cards."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from bot.decks.files import cards, doubts, roles, signs
from bot.decks.files.capitals import Usage
from bot.decks.files.rows import (
    Entry,
    Found,
    Note,
    Pile,
    Role,
    count_cards,
    mostly,
    remark,
    too_many,
)
from bot.decks.model import (
    BLANK,
    MOST_CARDS,
    Deck,
    DeckError,
    Prompt,
    Reading,
    Remark,
    Symbol,
    text_of,
)
from bot.i18n import _


def collect(files: Sequence[Sequence[Found]], kind: Role | None) -> Reading:
    """Clean the files' raw cards into a deck.

    `kind` says whether the first file's unlabelled cards are prompts or answers, if the user said.
    """
    if sum(map(count_cards, files)) > MOST_CARDS:
        raise too_many()
    found = _with_roles(files[0], kind, is_paired=len(files) > 1)
    for file in files[1:]:
        found += _with_roles(file, None, is_paired=True)
    notes = [each for each, _role in found if isinstance(each, Note)]
    reading = _cleaned([pair for pair in found if not isinstance(pair[0], Note)])
    entries = [each for each, _role in found if isinstance(each, Entry)]
    is_told = kind is Role.ANSWER or all(each.pile is Role.ANSWER for each in entries)
    if not (reading.deck.prompts or is_told):
        notes.insert(0, signs.no_prompts(entries[0]))
    return replace(reading, notes=tuple(notes))


def _cleaned(found: Sequence[tuple[Found, Role | None]]) -> Reading:
    usage = Usage.of_deck(
        [each.text for each, role in found if role is Role.PROMPT],
        [each.text.strip() for each, role in found if role is Role.ANSWER],
    )
    kept: list[Prompt | str] = []
    dropped: list[Remark] = []
    doubted: list[Remark] = []
    lowered: list[str] = []
    first_seen: dict[tuple[Role | None, str], str] = {}
    for each, role in found:
        if isinstance(each, Remark):
            dropped.append(each)
            continue
        try:
            card = _card(each, role, usage)
            if (key := (role, cards.key(text_of(card)))) in first_seen:
                raise DeckError(_("The same card is at {where}.").format(where=first_seen[key]))
        except DeckError as error:
            dropped.append(remark(each.where, each.text, str(error)))
            continue
        first_seen[key] = each.where
        kept.append(card)
        if doubt := doubts.about(card, cards.pick_in(each.pick)):
            doubted.append(remark(each.where, text_of(card), doubt))
        if isinstance(card, str) and card[0].islower() and each.text.lstrip()[0].isupper():
            lowered.append(card)

    if not kept:
        text = _("None of the cards can be used. The first is at {where}: {reason}")
        raise DeckError(text.format(where=dropped[0].where, reason=dropped[0].reason))
    return Reading(Deck.of(kept), tuple(dropped), tuple(doubted), tuple(lowered))


def _with_roles(
    file: Sequence[Found], kind: Role | None, *, is_paired: bool
) -> list[tuple[Found, Role | None]]:
    """Return the file's items as pairs: (card, prompt or answer role), or (warning, None).

    Ellipses in prompts may become blanks, which adds a warning. `kind` is the role that the user
    gave for the file. `is_paired` is True if the user gave two files.
    """
    entries = [each for each in file if isinstance(each, Entry)]
    marked = entries if kind is Role.ANSWER else _with_ellipses_as_blanks(entries)
    assigned = zip(marked, roles.assign(marked, kind, is_paired=is_paired), strict=True)
    found = [next(assigned) if isinstance(each, Entry) else (each, None) for each in file]
    changed = [old for old, new in zip(entries, marked, strict=True) if old != new]
    return [*found, *((signs.ellipses(each), None) for each in changed[:1])]


def _with_ellipses_as_blanks(entries: Sequence[Entry]) -> list[Entry]:
    """Turn ellipses into blanks in each pile (a column or section of the file) where most cards
    have one. Questions are not counted.
    """
    has_ellipsis: dict[Pile, list[bool]] = defaultdict(list)
    for each in entries:
        if not (each.exact or each.pile is Role.ANSWER or roles.is_question(each.text)):
            has_ellipsis[each.pile].append(_with_blanks(each) != each)
    piles = {pile for pile, looks in has_ellipsis.items() if sum(looks) > 1 and mostly(looks)}
    return [_with_blanks(each) if each.pile in piles else each for each in entries]


def _with_blanks(entry: Entry) -> Entry:
    """Return the entry with its ellipses turned into blanks, unless it already has a real blank."""
    if cards.ELLIPSIS.search(entry.text) and not cards.MARKERS.search(entry.text):
        return entry._replace(text=cards.ELLIPSIS.sub(BLANK, entry.text))
    return entry


def _card(entry: Entry, role: Role | None, usage: Usage) -> Prompt | str:
    if role is None:
        raise DeckError(_("It is not marked as a prompt or an answer."))
    if role is Role.ANSWER:
        return cards.exact_answer(entry.text) if entry.exact else cards.answer(entry.text, usage)
    clean = cards.exact_prompt if entry.exact else cards.prompt
    prompt = clean(entry.text, cards.pick_in(entry.pick))
    symbol = entry.symbol.strip().lower()
    if symbol and symbol not in set(Symbol):
        raise DeckError(_("The symbol must be one of {known}.").format(known=", ".join(Symbol)))
    return replace(prompt, symbol=Symbol(symbol)) if symbol else prompt
