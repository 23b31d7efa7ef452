"""Bringing a channel's daily rounds up to date, and dealing today's from the server's decks."""

import asyncio

from bot.daily_prompt import answering, queries, rules, turning
from bot.daily_prompt.model import Round, Rounds, ServerRules
from bot.errors import RefusalError
from bot.i18n import _
from bot.moderation.writing import WritingSetting
from cogs.channel_context import ChannelContext, writing_setting_in
from cogs.decks.describing import playable
from cogs.services import Services


def server_rules(services: Services, guild_id: int) -> ServerRules:
    return ServerRules(
        services.library.removals[guild_id],
        writing_setting_in(services.client, services.servers, guild_id) is WritingSetting.ON,
        lambda person: services.holds.barred_until(guild_id, person),
    )


async def current(services: Services, guild_id: int, channel_id: int) -> Rounds:
    """Return the channel's rounds, first advancing them if a new day has begun.

    A click or the timer may do that, whichever comes first after midnight. Days that the bot missed
    while down are excused, so that they break nobody's streak.
    """

    def day() -> int:
        return services.servers[guild_id].calendar.day_at(services.tables.now())

    async with services.database.inline_transaction() as store:
        if rounds := turning.if_up_to_date(await queries.rounds_in(store, channel_id), day()):
            return rounds
    async with services.database.transaction() as store:
        rounds = await turning.advance(store, channel_id, day(), server_rules(services, guild_id))
    if rounds.missed:
        calendar = services.servers[guild_id].calendar.excusing(rounds.missed)
        await services.servers.change(guild_id, calendar=calendar)
    return rounds


async def deal_today(services: Services, context: ChannelContext, today: int) -> Rounds:
    """Open today's round with the server's default decks, and return the channel's rounds."""
    guild_id, library = context.guild_id, services.library
    assert guild_id is not None
    decks = await library.server_decks(guild_id)
    names = decks.defaults(context.settings.decks, context.language, adult=context.age_restricted)
    version = await library.mix(decks, names)
    if not services.has_enough_cards(library.versions[version]):
        names = await playable(decks, names, context, services.has_enough_cards)
        version = await library.mix(decks, names)
    if not services.has_enough_cards(deck := library.versions[version]):
        raise RefusalError(_("This server's decks have too few cards. An admin can add more."))
    memory, seed = await library.memory(guild_id, version, None), services.tables.new_seed()
    prompt, pool = await asyncio.to_thread(rules.deal_round, deck, memory, seed)
    adult = any(decks.decks[name].adult for name in names)
    round_ = Round(0, guild_id, context.channel_id, today, seed, prompt.text, prompt.pick, adult)
    async with services.database.transaction() as store:
        await answering.open_round(store, round_, pool, services.servers[guild_id].calendar)
    return await current(services, guild_id, context.channel_id)
