"""Deciding which of a file's cards are prompts and which are answers.

Many files label their cards only by colour or by column, or not at all.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from bot.decks.files.cards import has_blank, has_ending, pick_in
from bot.decks.files.labels import COLOURS
from bot.decks.files.rows import Entry, Pile, Role
from bot.decks.model import DeckError
from bot.i18n import _

# Thresholds for the fraction of a pile's cards that look like prompts. A pile between the first two
# may be prompts, answers or both.
_ANSWERS_UP_TO = 0.3
_PROMPTS_FROM = 0.5
# Stricter thresholds for a file that is one unlabelled list, as that often has both kinds.
_LONE_ANSWERS_UP_TO = 0.1
_LONE_PROMPTS_OVER = 0.8


def is_question(text: str) -> bool:
    return text.rstrip('"” \t').endswith(("?", "\uff1f"))


def looks_like_prompt(text: str) -> bool:
    return is_question(text) or has_blank(text) or has_ending(text)


def assign(entries: Sequence[Entry], kind: Role | None, *, is_paired: bool) -> list[Role | None]:
    """Return whether each entry is a prompt or an answer, or None if it seems to be only a note.

    `kind` is the role that the user gave for the file. `is_paired` is True if there are two files.
    """
    looks = [looks_like_prompt(entry.text) for entry in entries]
    piles: dict[Pile, list[bool]] = defaultdict(list)
    for entry, look in zip(entries, looks, strict=True):
        piles[entry.pile].append(look)
    shares = {pile: sum(each) / len(each) for pile, each in piles.items()}
    if len(piles) != 1 or isinstance(entries[0].pile, Role):
        roles = _roles_of_piles(shares, kind)
        return [roles.get(entry.pile) for entry in entries]
    role = kind or _role_of_only_pile(entries, shares[entries[0].pile], is_paired=is_paired)
    return [role or (Role.PROMPT if look else Role.ANSWER) for look in looks]


def _guess(share: float) -> Role | None:
    if share >= _PROMPTS_FROM:
        return Role.PROMPT
    return Role.ANSWER if share <= _ANSWERS_UP_TO else None


def _role_of_only_pile(entries: Sequence[Entry], share: float, *, is_paired: bool) -> Role | None:
    """Return whether a file's only group of cards is prompts or answers, or None if it has both.

    `share` is the fraction that look like prompts. `is_paired` is True if the deck has two files.
    """
    is_colour = entries[0].pile in COLOURS
    if share > _LONE_PROMPTS_OVER or (is_colour and all(pick_in(each.pick) for each in entries)):
        return Role.PROMPT
    if is_paired or is_colour:
        return _guess(share) or Role.PROMPT
    has_blanks = any(has_blank(entry.text) for entry in entries)
    return Role.ANSWER if share <= _LONE_ANSWERS_UP_TO and not has_blanks else None


def _roles_of_piles(shares: Mapping[Pile, float], kind: Role | None) -> Mapping[Pile, Role | None]:
    """Return whether each pile (a column or section of the file) holds prompts or answers.

    `shares` is the fraction of each that looks like prompts, and `kind` is the user's choice. An
    unlabelled pile is left out, as notes, if a labelled one has its role. Raises DeckError if the
    roles are ambiguous.
    """
    named: dict[Pile, Role] = {pile: pile for pile in shares if isinstance(pile, Role)}
    if shares.keys() >= set(COLOURS):  # on a tie, black is the prompt
        named |= zip(sorted(COLOURS, key=shares.__getitem__, reverse=True), Role, strict=True)
    taken = set(named.values())
    guesses = {
        pile: _guess(share)
        for pile, share in shares.items()
        if pile not in named
        and (pile in COLOURS or (len(taken) < 2 and _guess(share) not in taken))
    }
    found = list(guesses.values())
    if kind and not named and len(set(found)) == 1:
        return dict.fromkeys(guesses, kind)
    if None in found or found.count(Role.ANSWER) > 1:  # either answer pile may really be notes
        raise DeckError(
            _(
                "It is not clear which cards are prompts and which are answers. "
                "Put the heading Prompts above the one kind and Answers above the other. "
                "If all are of one kind, say which with `kind`."
            )
        )
    return {**named, **guesses}
