"""Cleaning the entries of one or two files into a deck, and listing what is dropped or doubted."""

from collections.abc import Sequence
from dataclasses import replace

from bot.decks.files import cards, doubts, roles
from bot.decks.files.capitals import Usage
from bot.decks.files.rows import Entry, Found, Role, remark, too_many
from bot.decks.model import MOST_CARDS, Deck, DeckError, Prompt, Reading, Remark, Symbol, text_of
from bot.i18n import _


def collect(files: Sequence[Sequence[Found]], kind: Role | None) -> Reading:
    if sum(map(len, files)) > MOST_CARDS:
        raise too_many()
    found = _with_roles(files[0], kind, is_paired=len(files) > 1)
    for file in files[1:]:
        found += _with_roles(file, None, is_paired=True)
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
    entries = [each for each in file if isinstance(each, Entry)]
    assigned = iter(roles.assign(entries, kind, is_paired=is_paired))
    return [(each, next(assigned) if isinstance(each, Entry) else None) for each in file]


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
