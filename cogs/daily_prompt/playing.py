"""The daily prompt's buttons for players: making an answer, and voting on or hiding others'."""

from collections.abc import Awaitable, Callable

import discord
from discord import ButtonStyle

from bot.daily_prompt import answering, queries, rules, schedule, voting
from bot.daily_prompt.model import Answer, Player, Round
from bot.decks.removed import key_of
from bot.errors import RefusalError, TextRefusedError
from bot.games.typed_text import Quote
from bot.i18n import _
from bot.store.database import Executor
from bot.ui import inputs, replies
from bot.ui.layout import Button
from cogs.daily_prompt.buttons import button_id, title
from cogs.daily_prompt.visit import Visit
from cogs.error_handler import handing_back
from cogs.rackare import writing
from cogs.server_rules.writing import require_not_removed, require_writer
from cogs.services import Services


async def show(visit: Visit, *_post: int) -> None:
    """Send the person's daily prompt screen as a new private message.

    `_post` is the round id that the public post's button carries. It is not needed here.
    """
    async with visit.transaction() as store:
        screen = await visit.screen(store, votes=True, news=True)
    await replies.send_ephemeral(visit.interaction, screen)


async def _judge(
    visit: Visit, judge: Callable[..., Awaitable[None]], round_id: int, key: int
) -> None:
    async with visit.transaction() as store:
        round_ = await visit.voting_round(store)
        if is_open := round_ is not None and round_.id == round_id:
            await judge(store, round_, visit.person.hash, key, visit.allowed)
    # Commit the vote first, since showing the next screen, today's prompt, can raise a refusal.
    note = "" if is_open else _("That vote is over.")
    await visit.refresh(votes=True, news=not is_open, note=note)


async def vote(visit: Visit, round_id: int, key: int) -> None:
    await _judge(visit, voting.vote, round_id, key)


async def hide(visit: Visit, round_id: int, key: int) -> None:
    await _judge(visit, voting.hide, round_id, key)


async def pick(visit: Visit, round_id: int, key: int) -> None:
    async with visit.transaction() as store:
        player, cards = await visit.seat(store, round_ := await visit.open_round(store, round_id))
        if card := next((card for card in cards if key_of(card) == key), None):
            player = rules.with_card(round_, player, card, is_written=False)
            await queries.save_players(store, player)
        screen = await visit.screen(store)
    await replies.edit_private(visit.interaction, screen)


async def undo(visit: Visit, round_id: int) -> None:
    async with visit.transaction() as store:
        player, _cards = await visit.seat(store, await visit.open_round(store, round_id))
        await queries.save_players(store, player._replace(answer=Answer(), played=False))
        screen = await visit.screen(store)
    await replies.edit_private(visit.interaction, screen)


async def play(visit: Visit, round_id: int, key: int) -> None:
    """Handle the button that submits the player's answer to today's prompt, and refresh the screen.

    `key` is the hash of the answer shown with the button. Nothing is submitted if the answer has
    changed since, is incomplete, or was submitted already.
    """
    services, now = visit.services, visit.services.tables.now()
    async with visit.transaction() as store:
        player, _cards = await visit.seat(store, round_ := await visit.open_round(store, round_id))
        is_ready = player.answer.key == key and len(player.answer.cards) == round_.pick
        if is_ready and not player.played:
            await _require_allowed(visit, store, round_, player.answer)
            await answering.play(store, round_, player, visit.calendar, now)
        screen = await visit.screen(store)
    if not round_.answered:
        services.timers.set(schedule.TIMER, now)
    await replies.edit_private(visit.interaction, screen)


async def _require_allowed(visit: Visit, store: Executor, round_: Round, answer: Answer) -> None:
    """Refuse an answer that has a removed text, or a written card that the person may not post now.

    This is checked again on submitting, as either may have changed since the card was typed.
    """
    try:
        quote = Quote(answer.cards, round_.text, typed=answer.written)
        require_not_removed(visit.services, visit.guild_id, quote)
        if answer.written:
            await _require_writer(visit, store, round_)
            await _mark_adult_if_restricted(visit, store, round_)
    except RefusalError as refusal:
        raise TextRefusedError(refusal, answer.written) from None


async def _require_writer(visit: Visit, store: Executor, round_: Round) -> None:
    """Raise `RefusalError` if typed cards are off, or the person is barred or cannot post here.

    The interaction is in the round's channel, so no request is made to Discord, and this is safe
    inside a transaction.
    """
    place, bar = (visit.guild_id, round_.channel_id), await visit.bar(store)
    interaction = visit.interaction
    await require_writer(visit.services, *place, visit.person.id, bar=bar, interaction=interaction)


async def _mark_adult_if_restricted(visit: Visit, store: Executor, round_: Round) -> None:
    """Store that the round is adult, if this interaction is in an age-restricted channel.

    Call this when a player types or submits a card of their own, which may be adult there.
    """
    if visit.context.age_restricted and not round_.adult:
        await queries.change_round(store, round_.id, adult=True)


async def _seat_writer(visit: Visit, store: Executor, round_id: int | None) -> tuple[Round, Player]:
    """Return today's round and the person's `Player`, which is created if they are new to it.

    Refuse if they have already submitted or may not type cards, or if the round is closed. If
    `round_id` is given, it must be today's.
    """
    player, _cards = await visit.seat(store, round_ := await visit.open_round(store, round_id))
    if player.played:
        raise RefusalError(_("You have played already. **Undo** takes that back."))
    await _require_writer(visit, store, round_)
    return round_, player


async def ask(visit: Visit, round_id: int = 0, blank: int | None = None) -> None:
    """Open the form for writing a card in the answer's next blank, or at index `blank` if given.

    A `round_id` of 0 means that the button is on a message that refused a typed card. The form then
    starts with that card's text.
    """
    async with visit.transaction() as store:
        round_, player = await _seat_writer(visit, store, round_id or None)
    cards, written = player.answer.cards, player.answer.written
    blank = min(len(cards), round_.pick - 1) if blank is None else blank
    current = next((card for card in cards[blank : blank + 1] if card in written), "")
    current = current if round_id else inputs.quoted(visit.interaction)[: writing.FIELD.longest]
    field = writing.field_for(round_.prompt, cards[:blank], current)
    form_id = button_id("written", round_.id, key_of(round_.text), blank)
    await replies.open_form(visit.interaction, title(), form_id, [field])


async def write(
    services: Services, interaction: discord.Interaction, round_id: int, prompt_key: int, blank: int
) -> None:
    """Handle the form for typing a card: put its text in the player's unsubmitted answer.

    It replaces a typed card at index `blank`, or else fills the next blank. It is refused if the
    prompt's hash is no longer `prompt_key`. A refusal shows the text, so that it is not lost.
    """
    typed = inputs.typed(interaction)
    again = Button(_("Write"), button_id("write", 0, blank), ButtonStyle.primary)
    async with handing_back(services, interaction, typed, again):
        visit = await Visit.begin(services, interaction)
        async with visit.transaction() as store:
            round_, player = await _seat_writer(visit, store, round_id)
        assert isinstance(interaction.user, discord.Member)
        # Pass no names to keep capitalised. Keeping only the author's name would reveal the author.
        card = await writing.as_card(interaction.user, typed, player.answer.written, names=())
        # The checks are made again, as a moderator may have acted since.
        async with visit.transaction() as store:
            round_, player = await _seat_writer(visit, store, round_id)
            if key_of(round_.text) != prompt_key:
                raise RefusalError(_("The prompt changed while you were typing."))
            require_not_removed(services, visit.guild_id, Quote((card,)))
            edited = rules.with_edit(player, blank, card)
            player = edited or rules.with_card(round_, player, card, is_written=True)
            await queries.save_players(store, player)
            await _mark_adult_if_restricted(visit, store, round_)
            screen = await visit.screen(store)
        await replies.edit_private(visit.interaction, screen)


HANDLERS: dict[str, Callable[..., Awaitable[None]]] = {
    "open": show,
    "vote": vote,
    "hide": hide,
    "hand": Visit.refresh,
    "pick": pick,
    "undo": undo,
    "play": play,
    "write": ask,
}
"""The handler for each action in a button id. It takes the `Visit`, then the id's numbers."""
