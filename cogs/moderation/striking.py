"""The **Strike** button: a moderator picks one of a table's texts, and confirms its removal."""

from collections.abc import Callable
from typing import Any

import discord
from discord import ButtonStyle

from bot.decks.markdown import letter, plain, sentence
from bot.decks.model import Prompt
from bot.decks.removed import keys_to_strike
from bot.errors import RefusalError
from bot.games.typed_text import Quote
from bot.i18n import _
from bot.moderation import striking
from bot.moderation.holds import BAR_DAYS
from bot.moderation.writing import hash_at
from bot.tables.rights import require_moderator
from bot.tables.table import AnyTable
from bot.text import escape, shorten
from bot.ui import inputs, replies
from bot.ui.layout import CHOICES_A_MENU, Button, Layout, Menu, Row, Text, trimmed
from cogs.channel_context import age_restriction_text
from cogs.game_ui.button_ids import button_id
from cogs.moderation import bars, removing
from cogs.people import require_server
from cogs.services import Services
from cogs.table.features import Offer
from cogs.table.request import Request

STRIKE = "strike"
LABEL_LENGTH = 100


def buttons(table: AnyTable) -> list[Button]:
    """Return a list with **Strike**, the moderators' button for removing one of a table's texts.

    The list is empty if there is no such text, or if the table has ended and is not kept.
    """
    kept = table.ending is None or table.outlasts_its_end
    shown = kept and any(striking.strikable(table))
    return [Button(_("Strike"), button_id(table.id, STRIKE))] if shown else []


def offers(table: AnyTable) -> list[Offer]:
    effect = _("remove a text that breaks the server's rules.")
    return [Offer(button, effect) for button in buttons(table)]


async def click(request: Request[Any], *args: str) -> None:
    require_moderator(request.person)
    interaction, table = request.interaction, request.services.tables.by_id.get(request.table_id)
    if table is None:
        raise RefusalError(_("That game is too old to strike from. Delete the message instead."))
    if table.adult and not request.context.age_restricted:
        raise RefusalError(age_restriction_text())
    match args:
        case []:
            await replies.send_ephemeral(interaction, _list(table))
        case ["pick", _menu]:
            quote = striking.find(table, inputs.selected(interaction))
            await replies.edit_private(interaction, _question(table, quote))
        case ["confirm" | "bar" as choice, key]:
            await _strike(request, table, striking.find(table, key), bars_author=choice == "bar")
        case _:
            await replies.edit_private(interaction, Layout((Text(_("Nothing was changed.")),)))


async def _strike(
    request: Request[Any], table: AnyTable, quote: Quote, *, bars_author: bool
) -> None:
    services, authors = request.services, striking.authors_of(table, quote)
    await removing.amend(services, table.id, lambda t: striking.bar_authors(t, quote, authors))
    hashes = [hash_at(services.holds, table, each) for each in authors]
    await carry_out(services, request.interaction, quote, hashes if bars_author else None)


async def carry_out(
    services: Services, interaction: discord.Interaction, quote: Quote, to_bar: list[int] | None
) -> None:
    """Remove `quote` from the server, bar its authors from typing if asked, and tell the moderator.

    `to_bar` has keyed hashes of the authors' user ids (none for a computer), or is None to bar
    nobody. The reply is the same for any author, so that it reveals nothing about them.
    """
    guild_id, lines = require_server(interaction), [_("Removed.")]
    if to_bar is not None:
        await bars.bar(services, guild_id, to_bar)
        text = _(
            "Whoever wrote it cannot write cards for {count} days. An admin can undo that in "
            "`/settings`."
        )
        lines.append(text.format(count=BAR_DAYS))
    keys = keys_to_strike(quote.prompt, quote.answers, quote.typed)
    await removing.strike(services, guild_id, keys)
    if not quote.typed:
        lines.append(removing.cards_stay_text())
    # Answer the click first, since finding the copies can take longer than Discord waits.
    await replies.edit_private(interaction, Layout(tuple(map(Text, lines))))
    lines += await removing.apply(services, guild_id)
    await replies.edit_private(interaction, Layout(tuple(map(Text, lines))))


def _label(quote: Quote) -> str:
    if quote.is_penalty:
        place = _("Penalty")
    elif quote.letter is not None:
        place = letter(quote.letter)
    else:
        place = _("Round {number}").format(number=quote.round) if quote.round else _("Earlier")
    return shorten(f"{place} · {plain(' / '.join(quote.answers))}", LABEL_LENGTH)


def _list(table: AnyTable) -> Layout:
    quotes: dict[str, Quote] = {}
    for quote in striking.strikable(table):
        quotes.setdefault(quote.key, quote)
    if not quotes:
        raise RefusalError(_("There is nothing left to strike."))
    if len(quotes) == 1:
        return _question(table, *quotes.values())
    choices = tuple((key, _label(quote)) for key, quote in quotes.items())
    menus = (
        Menu(
            button_id(table.id, STRIKE, "pick", start),
            choices[start : start + CHOICES_A_MENU],
            chosen=(),
            placeholder=_("Older ones") if start else _("Pick a text"),
        )
        for start in range(0, len(choices), CHOICES_A_MENU)
    )
    return Layout(
        (Text(_("### Strike\nWhich text should I remove? You get to confirm it first.")), *menus)
    )


def _question(table: AnyTable, quote: Quote) -> Layout:
    for_author = _("Whoever wrote it cannot write more in this game.")
    return question(quote, for_author, lambda to: button_id(table.id, STRIKE, to, quote.key))


def question(quote: Quote, for_author: str, id_of: Callable[[str], str]) -> Layout:
    """Build the confirmation that a moderator sees before a text is struck.

    `for_author` says what happens to the author. `id_of` maps "confirm", "bar" and "cancel" to
    button ids.
    """
    if quote.is_penalty:
        text = f"**{_('Penalty')}** · {escape(quote.answers[0])}"
    else:
        text = sentence(Prompt(quote.prompt) if quote.prompt else None, quote.answers)
    effect = _(
        "**Strike** removes this from the server's games, decks and scores, for ever. "
        "{for_author}\n"
        "**Strike and bar** also stops them writing cards on this server for {count} days.\n"
        "-# You are not told who it is."
    ).format(for_author=for_author, count=BAR_DAYS)
    row = (
        Button(_("Strike"), id_of("confirm"), ButtonStyle.danger),
        Button(_("Strike and bar"), id_of("bar"), ButtonStyle.danger),
        Button(_("Cancel"), id_of("cancel")),
    )
    return trimmed((Text(f"> {text}"), Text(effect), Row(row)))
