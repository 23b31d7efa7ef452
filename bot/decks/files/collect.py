"""Cleaning a file's entries into a deck, and listing those that are dropped."""

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import islice

from bot.decks.files import cards, roles
from bot.decks.files.capitals import Usage
from bot.decks.files.entry import Entry, Found, Role, drop, too_many
from bot.decks.model import MOST_CARDS, Deck, DeckError, Dropped, Prompt, Reading, Symbol, text_of
from bot.i18n import _

_WHOLE_NUMBER = re.compile(r"(-?\d{1,9})([.,]0+)?")


def collect(source: Iterable[Found]) -> Reading:
    found = list(islice(source, MOST_CARDS + 1))
    if len(found) > MOST_CARDS:
        raise too_many()
    entries = [each for each in found if isinstance(each, Entry)]
    role_of = roles.assign(entries)
    usage = Usage(
        [entry.text for entry in entries if role_of(entry) is Role.PROMPT],
        [entry.text.strip() for entry in entries if role_of(entry) is Role.ANSWER],
    )

    kept: list[Prompt | str] = []
    dropped: list[Dropped] = []
    first_seen: dict[tuple[Role | None, str], str] = {}
    for each in found:
        if isinstance(each, Dropped):
            dropped.append(each)
            continue
        role = role_of(each)
        try:
            card = _card(each, role, usage)
        except DeckError as error:
            dropped.append(drop(each.where, each.text, str(error)))
            continue
        key = role, cards.key(text_of(card))
        if key in first_seen:
            reason = _("The same card is at {where}.").format(where=first_seen[key])
            dropped.append(drop(each.where, each.text, reason))
        else:
            first_seen[key] = each.where
            kept.append(card)

    if not kept:
        raise _no_cards(dropped)
    return Reading(Deck.of(kept), tuple(dropped))


def _card(entry: Entry, role: Role | None, usage: Usage) -> Prompt | str:
    if role is None:
        raise DeckError(_("It is not marked as a prompt or an answer."))
    if role is Role.ANSWER:
        return cards.exact_answer(entry.text) if entry.exact else cards.answer(entry.text, usage)
    number = _WHOLE_NUMBER.fullmatch(entry.pick.strip())
    clean = cards.exact_prompt if entry.exact else cards.prompt
    prompt = clean(entry.text, int(number[1]) if number else None)
    symbol = entry.symbol.strip().lower()
    if symbol and symbol not in set(Symbol):
        raise DeckError(_("The symbol must be one of {known}.").format(known=", ".join(Symbol)))
    return replace(prompt, symbol=Symbol(symbol)) if symbol else prompt


def _no_cards(dropped: list[Dropped]) -> DeckError:
    if not dropped:
        return DeckError(_("The file has no cards in it."))
    text = _("None of the cards can be used. The first is at {where}: {reason}")
    return DeckError(text.format(where=dropped[0].where, reason=dropped[0].reason))
