"""What a player's buttons do: voting, hiding, and picking, writing and playing an answer."""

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
    """Begin a visit, in a new private message. The button of a day's post also names that post."""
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
    # The vote is stored first, as the next screen may be today's prompt, which can be refused.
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
    await replies.edit_ephemeral(visit.interaction, screen)


async def undo(visit: Visit, round_id: int) -> None:
    async with visit.transaction() as store:
        player, _cards = await visit.seat(store, await visit.open_round(store, round_id))
        await queries.save_players(store, player._replace(answer=Answer(), played=False))
        screen = await visit.screen(store)
    await replies.edit_ephemeral(visit.interaction, screen)


async def play(visit: Visit, round_id: int, key: int) -> None:
    """Hand in the answer with this key. If the player has changed it elsewhere, show it instead."""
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
    await replies.edit_ephemeral(visit.interaction, screen)


async def _require_allowed(visit: Visit, store: Executor, round_: Round, answer: Answer) -> None:
    """Check an answer as it is played, as it may have been typed a while ago."""
    try:
        quote = Quote(answer.cards, round_.text, typed=answer.written)
        require_not_removed(visit.services, visit.guild_id, quote)
        if answer.written:
            await _require_writer(visit, store, round_)
            await _note_age_limit(visit, store, round_)
    except RefusalError as refusal:
        raise TextRefusedError(refusal, answer.written) from None


async def _require_writer(visit: Visit, store: Executor, round_: Round) -> None:
    """Refuse a visitor whose words the bot may not post here.

    They are asking in the channel itself, so this makes no request and a transaction can wait.
    """
    place, bar = (visit.guild_id, round_.channel_id), await visit.bar(store)
    interaction = visit.interaction
    await require_writer(visit.services, *place, visit.person.id, bar=bar, interaction=interaction)


async def _note_age_limit(visit: Visit, store: Executor, round_: Round) -> None:
    """A card that is typed or played in an age-restricted channel makes its round adult."""
    if visit.context.age_restricted and not round_.adult:
        await queries.change_round(store, round_.id, adult=True)


async def _seat_writer(visit: Visit, store: Executor, round_id: int | None) -> tuple[Round, Player]:
    """Today's round and the visitor in it, who must be able to write a card now."""
    player, _cards = await visit.seat(store, round_ := await visit.open_round(store, round_id))
    if player.played:
        raise RefusalError(_("You have played already. **Undo** takes that back."))
    await _require_writer(visit, store, round_)
    return round_, player


async def ask(visit: Visit, round_id: int = 0, blank: int | None = None) -> None:
    """Open the form for the next blank, or for the written card in `blank`.

    With round 0, the button is under a refusal, whose text the form gets.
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
    """Put the form's text in its blank, or refuse it and hand it back."""
    typed = inputs.typed(interaction)
    again = Button(_("Write"), button_id("write", 0, blank), ButtonStyle.primary)
    async with handing_back(services, interaction, typed, again):
        visit = await Visit.begin(services, interaction)
        async with visit.transaction() as store:
            round_, player = await _seat_writer(visit, store, round_id)
        assert isinstance(interaction.user, discord.Member)
        # No name keeps its capital. If only the author's did, that would give them away.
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
            await _note_age_limit(visit, store, round_)
            screen = await visit.screen(store)
        await replies.edit_ephemeral(visit.interaction, screen)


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
"""By the action in a button's id. Each takes the visit, and then the numbers in the id."""
