"""Telling prompts from answers where a file gives only colours, columns or nothing at all."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from bot.decks.files.cards import BLANKS
from bot.decks.files.entry import Entry, Pile, Role
from bot.decks.files.labels import BLACK, WHITE
from bot.decks.model import DeckError
from bot.i18n import _

# The share of a pile that looks like prompts. Between these two, it may be either or a mix.
_ANSWERS_UP_TO = 0.3
_PROMPTS_FROM = 0.5


def looks_like_prompt(text: str) -> bool:
    return bool(BLANKS.search(text)) or text.rstrip('"” \t').endswith("?")


def assign(entries: Sequence[Entry]) -> Callable[[Entry], Role | None]:
    """A function that gives an entry's role, or None for a note beside the cards."""
    piles: dict[Pile, list[str]] = defaultdict(list)
    for entry in entries:
        piles[entry.pile].append(entry.text)
    if len(piles) == 1 and entries[0].pile not in (*Role, BLACK, WHITE):
        if not any(BLANKS.search(entry.text) for entry in entries):
            raise _unclear()
        return lambda entry: Role.PROMPT if looks_like_prompt(entry.text) else Role.ANSWER

    roles: dict[Pile, Role] = {pile: pile for pile in piles if isinstance(pile, Role)}
    colours = [pile for pile in piles if pile in (BLACK, WHITE)]
    roles |= _by_blanks({pile: piles[pile] for pile in colours}, set(roles.values()))
    if set(roles.values()) != set(Role):
        nameless = {pile: texts for pile, texts in piles.items() if pile not in roles}
        roles |= _by_blanks(nameless, set(roles.values()))
    return lambda entry: roles.get(entry.pile)


def _by_blanks(piles: dict[Pile, list[str]], known: set[Role]) -> dict[Pile, Role]:
    shares = {pile: sum(map(looks_like_prompt, each)) / len(each) for pile, each in piles.items()}
    if any(_ANSWERS_UP_TO < share < _PROMPTS_FROM for share in shares.values()):
        raise _unclear()
    roles = {
        pile: Role.PROMPT if share >= _PROMPTS_FROM else Role.ANSWER
        for pile, share in shares.items()
    }
    found = list(roles.values())
    # Of two piles without blanks, either may be notes. A lone one may be white prompts.
    if len(set(found)) < len(found) or (found == [Role.ANSWER] and Role.PROMPT not in known):
        raise _unclear()
    return roles


def _unclear() -> DeckError:
    return DeckError(
        _(
            "It is not clear which cards are prompts and which are answers. "
            "Put the heading Prompts above the one kind and Answers above the other."
        )
    )
