"""`/decks add`: a manager's cards go into the server's deck, and a member's wait for review."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence

import discord

from bot.decks.files import cards, roles
from bot.decks.files.capitals import Usage
from bot.decks.library import Added
from bot.decks.markdown import card_text
from bot.decks.model import DeckError, Prompt, text_of
from bot.decks.server_decks import OWN, ServerDecks
from bot.errors import RefusalError
from bot.i18n import _, ngettext
from bot.store import suggestions
from bot.store.errors import StoreError
from bot.store.suggestions import Obstacle, Suggestion
from bot.text import escape, length
from bot.ui import replies
from bot.ui.layout import TEXT_LIMIT, Block, Field, File, Layout, Text, fit
from cogs.decks import mentions
from cogs.decks.button_ids import button_id
from cogs.error_handler import explain
from cogs.people import is_manager, require_server
from cogs.services import Services

FORM_LENGTH = 4000
Card = Prompt | str
_IN_JOKES = Usage(keeps_unknown=True)  # they often begin with a friend's name


async def ask(interaction: discord.Interaction, kind: str | None) -> None:
    how = _("One on each line. Write a prompt's blanks as ___")
    field = Field("cards", _("Your cards"), FORM_LENGTH, description=how, lines=True)
    await replies.open_form(interaction, _("Add cards"), button_id("add", kind or ""), [field])


def _card(text: str, kind: str | None) -> Card:
    is_prompt = kind == "prompt" if kind else roles.looks_like_prompt(text)
    return cards.prompt(text) if is_prompt else cards.answer(text, _IN_JOKES)


class _Report:
    """What came of each line."""

    def __init__(self) -> None:
        self.taken: list[Card] = []
        self.left_out: dict[str, list[str]] = defaultdict(list)
        """The lines that were not taken, under each reason."""
        self.notes: list[str] = []

    def note(self, card: Card, obstacle: str | None) -> None:
        if obstacle:
            self.left_out[obstacle].append(text_of(card))
        else:
            self.taken.append(card)


async def add(
    services: Services, interaction: discord.Interaction, typed: str, kind: str | None
) -> None:
    """Take each line that can be a card, and hand the others back with the reason."""
    guild_id, lines = require_server(interaction), list(filter(str.strip, typed.splitlines()))
    if not lines:
        raise DeckError(_("The card is empty."))
    await interaction.response.defer(ephemeral=True, thinking=True)
    report, typed_cards = _Report(), []
    for line in await mentions.resolve(interaction.guild, lines):
        try:
            typed_cards.append(_card(line, kind))
        except DeckError as error:
            report.left_out[str(error)].append(line)
    manages = is_manager(interaction)
    try:
        if typed_cards and manages:
            await _put_in(services, guild_id, typed_cards, report)
        elif typed_cards:
            await _suggest(services, guild_id, interaction.user.id, typed_cards, report)
    except (RefusalError, StoreError) as error:
        report.left_out[explain(services, error)] += map(text_of, typed_cards)
    await replies.send_ephemeral(interaction, _layout(report, manages=manages))


def how_to_play(services: Services, guild_id: int, name: str) -> list[str]:
    """A note, if the server's default decks leave out the one that cards were added to."""
    usual = services.servers[guild_id].decks
    text = _("-# Add **{name}** to `/settings decks` to have it played by default.")
    return [text.format(name=name)] if usual and name not in usual else []


def _no_longer_hidden(card: Card) -> str:
    return _("-# “{card}” was hidden, and is back in play.").format(card=card_text(text_of(card)))


async def _put_in(
    services: Services, guild_id: int, typed: Sequence[Card], report: _Report
) -> None:
    for card, added in zip(typed, await services.library.add(guild_id, typed), strict=True):
        report.note(card, _already_there() if added is Added.ALREADY_THERE else None)
        report.notes += [_no_longer_hidden(card)] * (added is Added.UNHIDDEN)
    report.notes += how_to_play(services, guild_id, OWN)


def _already_there() -> str:
    return _("That card is in the deck already.")


def _unwanted(server_decks: ServerDecks) -> dict[str, str]:
    """Why a card cannot be suggested, by its key."""
    own = server_decks.own.get(OWN)
    texts = map(text_of, own.deck.cards if own and not own.adult else ())
    hidden = _("That card is hidden on this server. A moderator can bring it back.")
    found = dict.fromkeys(map(cards.key, texts), _already_there())
    return found | dict.fromkeys(map(cards.key, server_decks.hidden), hidden)


def _in_words(obstacle: Obstacle) -> str:
    return {
        Obstacle.WAITING: _("That card has been suggested already."),
        Obstacle.MEMBER_FULL: _(
            "A member can have {count} suggestions waiting. Ask an admin to review them."
        ).format(count=suggestions.MOST_A_MEMBER),
        Obstacle.SERVER_FULL: _(
            "A server can have {count} suggestions waiting. Ask an admin to review them."
        ).format(count=suggestions.MOST_A_SERVER),
    }[obstacle]


async def _suggest(
    services: Services, guild_id: int, user_id: int, typed: Sequence[Card], report: _Report
) -> None:
    unwanted = await asyncio.to_thread(_unwanted, await services.library.server_decks(guild_id))
    obstacles = []
    async with services.database.transaction() as store:
        for card in typed:
            suggestion = Suggestion(guild_id, user_id, text_of(card), isinstance(card, Prompt))
            why = unwanted.get(cards.key(suggestion.text))
            if not why and (obstacle := await suggestions.add(store, suggestion)):
                why = _in_words(obstacle)
            obstacles.append(why)
    for card, why in zip(typed, obstacles, strict=True):
        report.note(card, why)


def _heading(taken: Sequence[Card], *, manages: bool) -> str:
    if not taken:
        return _("Nothing was saved.")
    if len(taken) > 1 and manages:
        text = _("{count} cards are now in the deck **{name}**.")
    elif len(taken) > 1:
        text = _("{count} cards are suggested. An admin decides whether they join the deck.")
    elif manages and isinstance(taken[0], Prompt):
        text = _("The prompt “{card}” is now in the deck **{name}**.")
    elif manages:
        text = _("The answer “{card}” is now in the deck **{name}**.")
    elif isinstance(taken[0], Prompt):
        text = _("The prompt “{card}” is suggested. An admin decides whether it joins the deck.")
    else:
        text = _("The answer “{card}” is suggested. An admin decides whether it joins the deck.")
    return text.format(count=len(taken), card=card_text(text_of(taken[0])), name=OWN)


def _layout(report: _Report, *, manages: bool) -> Layout:
    """The report. Lines that were not taken come back in a file, if they are too many to show."""
    blocks: list[Block] = [Text(_heading(report.taken, manages=manages))]
    kinds = {True: _("prompt"), False: _("answer")}
    listed = [
        f"- {card_text(text_of(card))} · {kinds[isinstance(card, Prompt)]}"
        for card in report.taken * (len(report.taken) > 1)
    ]
    back = [
        line
        for reason, lines in report.left_out.items()
        for line in (f"⚠️ {reason}", *(f"- {escape(each)}" for each in lines))
    ]
    if length("\n".join(back)) > TEXT_LIMIT // 2:
        count = sum(map(len, report.left_out.values()))
        text = ngettext("⚠️ {count} card was left out.", "⚠️ {count} cards were left out.", count)
        content = "\n\n".join("\n".join((why, *lines)) for why, lines in report.left_out.items())
        blocks += [Text(text.format(count=count)), File("left-out.txt", content.encode())]
    else:
        blocks += map(Text, back)
    blocks[1:1] = [Text("\n".join(listed), spare=True)]
    return fit([*blocks, *(Text(note, spare=True) for note in report.notes)])
