"""The `night` command, which makes a server's scheduled event open a lobby in a channel."""

import discord
from discord import EventStatus, app_commands
from discord.ext import commands

from bot.decks.search import LONGEST_CHOICE, MOST_CHOICES
from bot.errors import RefusalError
from bot.i18n import N_, _, speaking, worded_date
from bot.nights import queries, rules
from bot.nights.queries import EventLink
from bot.tables.table import NO_CHANNEL
from bot.text import countdown, date_and_time, escape_name, folded, shorten, visible
from bot.ui import replies
from cogs.access import can_run_in_new_thread, require_access
from cogs.channel_context import ChannelContext
from cogs.command_scope import OTHER_TABLE, only_for
from cogs.error_handler import handles_errors
from cogs.game_ui.base import AnyGameUI
from cogs.nights.watching import Watcher
from cogs.people import is_manager, require_server
from cogs.reply_language import reply_language
from cogs.server_rules.channels import require_asker_may_post, surely_sees
from cogs.services import Services


def _manages_events(interaction: discord.Interaction) -> bool:
    return interaction.permissions.manage_events or is_manager(interaction)


class Nights(commands.Cog):
    def __init__(self, services: Services) -> None:
        self.services = services
        self.watcher = Watcher(services)
        description = N_("Open a lobby here each time that one of the server's events starts")
        extras = OTHER_TABLE | only_for(_manages_events)
        for ui in services.uis.values():
            add = services.commands_of(ui).command(
                name="night", description=description, extras=extras
            )
            add(self._command).autocomplete("event")(self._suggest)

    async def cog_load(self) -> None:
        await self.services.client.add_cog(self.watcher)

    async def _suggest(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        with speaking(reply_language(self.services, interaction)):
            labels = _labels(self.services, interaction)
            if not labels:  # The option is required, so there must be something to pick.
                text = _("No events yet. Pick this to see how to make one")
                return [app_commands.Choice(name=text, value="none")]
        found = [
            (event, label) for event, label in labels.items() if folded(typed) in folded(label)
        ]
        return [
            app_commands.Choice(name=name, value=str(event.id))
            for event, name in found[:MOST_CHOICES]
        ]

    @app_commands.describe(
        event=N_("Which of the server's events"), off=N_("Stop opening a lobby for this event")
    )
    @handles_errors
    async def _command(
        self, interaction: discord.Interaction, event: str, off: bool = False
    ) -> None:
        services, guild_id = self.services, require_server(interaction)
        if not _manages_events(interaction):
            text = _("That needs the **Manage Events** or **Manage Server** permission.")
            raise RefusalError(text)
        ui = services.ui_asked(interaction)
        picked = _picked(services, interaction, event)
        await replies.acknowledge(interaction)
        before = (await queries.of_server(services.database, guild_id)).get(picked.id)
        if off:
            channel_id, lines = NO_CHANNEL, [_unlinked_text(picked, before)]
        else:
            channel_id = interaction.channel_id or NO_CHANNEL
            require_asker_may_post(interaction)
            await require_access(interaction, reactions=ui.uses_reactions)
            if picked.channel and not surely_sees(picked.channel.guild.me, picked.channel):
                text = _("I need **View Channel** in {channel}, or I cannot see it start.")
                raise RefusalError(text.format(channel=picked.channel.mention))
            context = ChannelContext.of(interaction, services.servers)
            await ui.prepare(ui.game.options_type(), context)  # Refuses if the decks are too small.
            lines = _linked_lines(services, interaction, ui, picked, before)
        await queries.save(services.database, picked.id, guild_id, channel_id, ui.game.name)
        self.watcher.note_link(guild_id)
        await replies.say(interaction, "\n".join(lines))


def _labels(
    services: Services, interaction: discord.Interaction
) -> dict[discord.ScheduledEvent, str]:
    """Return a name-and-date label for each current or upcoming event that the user can see."""
    guild, asker = interaction.guild, interaction.user
    if not (guild and isinstance(asker, discord.Member)):
        return {}
    labels = {}
    for event in sorted(guild.scheduled_events, key=lambda event: event.start_time):
        is_open = event.status in {EventStatus.scheduled, EventStatus.active}
        if is_open and (event.channel is None or surely_sees(asker, event.channel)):
            day = services.servers[guild.id].calendar.local(event.start_time.timestamp()).date()
            date = f" · {worded_date(day, 'EEE d MMM')}"
            labels[event] = shorten(visible(event.name), LONGEST_CHOICE - len(date)) + date
    return labels


def _picked(
    services: Services, interaction: discord.Interaction, typed: str
) -> discord.ScheduledEvent:
    """Return the event that the user picked, or whose name or link they typed.

    Raises a refusal unless exactly one event matches.
    """
    if not (labels := _labels(services, interaction)):
        raise RefusalError(
            _(
                "I see no events here. Tap the server's name, and then **Create Event**.\n"
                "Pick **Somewhere Else**, set the time and any repeat, and run this command again."
            )
        )
    found = [
        event
        for event, label in labels.items()
        if str(event.id) in typed or folded(typed) in {folded(event.name), folded(label)}
    ]
    if len(found) != 1:
        raise RefusalError(_("I cannot tell which event you mean. Pick one from the list."))
    return found[0]


def _unlinked_text(event: discord.ScheduledEvent, before: EventLink | None) -> str:
    name = escape_name(event.name)
    if before is None or before.channel_id == NO_CHANNEL:
        raise RefusalError(_("**{event}** opens no lobby, so nothing changed.").format(event=name))
    text = _("**{event}** no longer opens a lobby in {channel}.")
    return text.format(event=name, channel=f"<#{before.channel_id}>")


def _linked_lines(
    services: Services,
    interaction: discord.Interaction,
    ui: AnyGameUI,
    event: discord.ScheduledEvent,
    before: EventLink | None,
) -> list[str]:
    """Return the lines that confirm an event's link to this channel: what will happen, and when."""
    text = _(
        "Each time that **{event}** starts, I open a lobby for **{title}** here, and mention "
        "everyone who has tapped **Interested**."
    )
    lines = [text.format(event=escape_name(event.name), title=ui.title)]
    starts_at, channel = event.start_time.timestamp(), interaction.channel
    if event.status is EventStatus.scheduled:
        text = _("It starts on {date}, {when}.")
        lines.append(text.format(date=date_and_time(starts_at), when=countdown(starts_at)))
    elif before is None or rules.is_new_occurrence(before, starts_at, services.tables.now()):
        lines.append(_("It is on now, so I begin at once."))
    else:
        lines.append(
            _("It has already started and had its lobby, so this begins the next time it starts.")
        )
    if event.channel_id:
        lines.append(_("It is in a voice channel, so somebody must start it in Discord."))
    if before and before.channel_id not in {NO_CHANNEL, interaction.channel_id}:
        lines.append(_unlinked_text(event, before))
    if isinstance(channel, discord.TextChannel) and can_run_in_new_thread(channel, ui):
        lines.append(_("-# If a game is going on here when it starts, I use a thread."))
    else:
        lines.append(
            _("-# I cannot make a thread here, so the lobby waits if another game is going on.")
        )
    return [*lines, _("-# To undo this, run the command again with `off`.")]
