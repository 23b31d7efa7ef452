"""`/decks add`. A manager's cards go into the server's deck, and a member's become suggestions."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress

import discord

from bot.decks.files import cards, roles
from bot.decks.files.capitals import Usage
from bot.decks.library import Added
from bot.decks.markdown import card_text
from bot.decks.model import DeckError, Prompt, text_of
from bot.decks.server_decks import OWN, OWN_ADULT, ServerDecks, own_deck
from bot.errors import RefusalError
from bot.i18n import _, ngettext
from bot.moderation.writing import server_bar
from bot.store import suggestions
from bot.store.errors import StoreError
from bot.store.suggestions import Obstacle, Suggestion
from bot.text import escape, length
from bot.ui import replies
from bot.ui.layout import TEXT_LIMIT, Block, Field, File, Layout, Text, fit
from cogs.channel_context import is_age_restricted
from cogs.decks import mentions
from cogs.decks.button_ids import button_id
from cogs.error_handler import explain
from cogs.moderation import removing
from cogs.people import is_manager, require_server
from cogs.server_rules.channels import require_asker_may_post
from cogs.services import Services

FORM_LENGTH = 4000
Card = Prompt | str
_IN_JOKES = Usage(keeps_unknown=True)  # typed cards often begin with a friend's name


async def ask(interaction: discord.Interaction, kind: str | None) -> None:
    """Open the form for typing several cards, one on each line.

    `kind` is "prompt" or "answer" for all of them, or None to guess it for each line.
    """
    how = _("One on each line. Write a prompt's blanks as ___")
    field = Field("cards", _("Your cards"), FORM_LENGTH, description=how, lines=True)
    await replies.open_form(interaction, _("Add cards"), button_id("add", kind or ""), [field])


def _card(text: str, kind: str | None) -> Card:
    is_prompt = kind == "prompt" if kind else roles.looks_like_prompt(text)
    return cards.prompt(text) if is_prompt else cards.answer(text, _IN_JOKES)


class _Report:
    """The outcome of each line that was typed in `/decks add`."""

    def __init__(self, *, is_adult: bool) -> None:
        self.is_adult = is_adult
        """True if the cards were typed in an age-restricted channel."""
        self.taken: list[Card] = []
        self.left_out: dict[str, list[str]] = defaultdict(list)
        """The lines that were refused, grouped by the reason."""
        self.notes: list[str] = []

    def note(self, card: Card, obstacle: str | None) -> None:
        if obstacle:
            self.left_out[obstacle].append(text_of(card))
        else:
            self.taken.append(card)


async def add(
    services: Services, interaction: discord.Interaction, typed: str, kind: str | None
) -> None:
    """Add each typed line as a card, or store it as a suggestion if the user is not a manager.

    `kind` is "prompt", "answer", or None to guess for each line. The reply lists any refused lines,
    and why.
    """
    guild_id, lines = require_server(interaction), list(filter(str.strip, typed.splitlines()))
    if not lines:
        raise DeckError(_("The card is empty."))
    await interaction.response.defer(ephemeral=True, thinking=True)
    report, typed_cards = _Report(is_adult=is_age_restricted(interaction.channel)), []
    codes = await mentions.look_up(interaction.user, lines)
    for line in map(codes.resolved, lines):
        try:
            typed_cards.append(codes.resolved_card(_card(line, kind)))
        except DeckError as error:
            report.left_out[str(error)].append(line)
    manages = is_manager(interaction)
    try:
        if typed_cards and manages:
            await _put_in(services, guild_id, typed_cards, report)
        elif typed_cards:
            await _suggest(services, interaction, typed_cards, report)
    except (RefusalError, StoreError) as error:
        report.left_out[explain(services, interaction, error)] += map(text_of, typed_cards)
    await replies.send_ephemeral(interaction, _layout(report, manages=manages))


def default_deck_hint(services: Services, guild_id: int, name: str) -> list[str]:
    """Return a line that advises adding the deck `name` to `/settings decks`, as a list.

    The list is empty if the deck is there already, or if the server has chosen no default decks.
    """
    usual = services.servers[guild_id].decks
    text = _("-# Add **{name}** to `/settings decks` to have it played by default.")
    return [text.format(name=name)] if usual and name not in usual else []


def _no_longer_hidden(card: Card) -> str:
    return _("-# “{card}” was hidden, and is back in play.").format(card=card_text(text_of(card)))


async def put_in_deck(
    services: Services, guild_id: int, typed: Sequence[Card], *, adult: bool
) -> list[Added]:
    """Add cards from someone with Manage Server to the server's own deck, or to its adult one.

    Adding a card that a moderator had removed undoes the removal, so past winning sentences that
    contain it are shown again. Returns the outcome for each card.
    """
    outcomes = await services.library.add(guild_id, typed, adult=adult)
    if Added.RESTORED in outcomes:
        with suppress(StoreError):  # The server's next removal applies this change too.
            await removing.apply_in(services, guild_id, 0)
    return outcomes


async def _put_in(
    services: Services, guild_id: int, typed: Sequence[Card], report: _Report
) -> None:
    outcomes = await put_in_deck(services, guild_id, typed, adult=report.is_adult)
    for card, added in zip(typed, outcomes, strict=True):
        report.note(card, _already_there() if added is Added.ALREADY_THERE else None)
        if added is Added.RESTORED:
            report.notes.append(_no_longer_hidden(card))
    report.notes += default_deck_hint(services, guild_id, own_deck(adult=report.is_adult))


def _already_there() -> str:
    return _("That card is in the deck already.")


def _keys_in_own(server_decks: ServerDecks, *, adult: bool) -> set[str]:
    """Return the normalised texts in the decks that `/decks add` fills, for finding duplicates.

    The adult deck's cards are included only if `adult` is True.
    """
    decks = filter(None, map(server_decks.own.get, (OWN, OWN_ADULT)))
    shown = (each.deck for each in decks if adult or not each.adult)
    return {cards.key(text_of(card)) for deck in shown for card in deck.cards}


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
    services: Services, interaction: discord.Interaction, typed: Sequence[Card], report: _Report
) -> None:
    """Store a member's cards as suggestions for a manager to review.

    This is allowed even where written cards are turned off, because nothing is posted.
    """
    guild_id, user_id, adult = require_server(interaction), interaction.user.id, report.is_adult
    require_asker_may_post(interaction)
    if bar := server_bar(services.holds, guild_id, services.holds.hash_of(user_id)):
        raise RefusalError(bar)
    server_decks = await services.library.server_decks(guild_id)
    in_own = await asyncio.to_thread(_keys_in_own, server_decks, adult=adult)
    origin = guild_id, interaction.channel_id, user_id
    obstacles: list[str | None] = []
    async with services.database.transaction() as store:
        for card in typed:
            suggestion = Suggestion(*origin, card, adult)
            if server_decks.removed.has(suggestion.text):
                obstacles.append(
                    _("That card is hidden on this server. A moderator can bring it back.")
                )
            elif cards.key(suggestion.text) in in_own:
                obstacles.append(_already_there())
            else:
                obstacle = await suggestions.add(store, suggestion)
                obstacles.append(obstacle and _in_words(obstacle))
    for card, why in zip(typed, obstacles, strict=True):
        report.note(card, why)


def _heading(report: _Report, *, manages: bool) -> str:
    if not (taken := report.taken):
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
    name = own_deck(adult=report.is_adult)
    return text.format(count=len(taken), card=card_text(text_of(taken[0])), name=name)


def _layout(report: _Report, *, manages: bool) -> Layout:
    """Build the reply to `/decks add`. Refused lines are attached as a file if too long to show."""
    blocks: list[Block] = [Text(_heading(report, manages=manages))]
    kinds = {True: _("prompt"), False: _("answer")}
    several = report.taken if len(report.taken) > 1 else []  # The heading quotes a single card.
    listed = [
        f"- {card_text(text_of(card))} · {kinds[isinstance(card, Prompt)]}" for card in several
    ]
    refused = [
        line
        for reason, lines in report.left_out.items()
        for line in (f"⚠️ {reason}", *(f"- {escape(each)}" for each in lines))
    ]
    if length("\n".join(refused)) > TEXT_LIMIT // 2:
        count = sum(map(len, report.left_out.values()))
        text = ngettext("⚠️ {count} card was left out.", "⚠️ {count} cards were left out.", count)
        content = "\n\n".join("\n".join((why, *lines)) for why, lines in report.left_out.items())
        blocks += [Text(text.format(count=count)), File("left-out.txt", content.encode())]
    else:
        blocks += map(Text, refused)
    blocks[1:1] = [Text("\n".join(listed), spare=True)]
    return fit([*blocks, *(Text(note, spare=True) for note in report.notes)])
