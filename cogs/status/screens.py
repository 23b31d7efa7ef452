"""The layouts of the `/status` reply, and of the report from its Discord self-test."""

import platform
from datetime import timedelta
from importlib import metadata

import discord

from bot.backups.daily import DailyBackup
from bot.i18n import N_, _, worded_duration
from bot.status.troubles import KEPT_DAYS, Kind, Trouble
from bot.store.errors import DamagedError, FullError
from bot.text import countdown, date_and_time
from bot.ui.layout import Button, Gap, Layout, Row, Text
from cogs.access import missing_in, permission_names
from cogs.server_rules.channels import Channel
from cogs.services import Services
from cogs.status.discord_test import DiscordTest
from cogs.status.findings import Finding, Verdict

PREFIX = "status:"
TEST = "test"
_TROUBLES = {
    Kind.PERMISSION: N_("I lacked {permissions}."),
    Kind.REFUSED: N_("Discord did not let me post or edit a message."),
    Kind.AUTOMOD: N_("AutoMod blocked one of my messages."),
    Kind.REJECTED: N_("Discord would not take one of my messages."),
    Kind.DELAYED: N_("A message did not get through to Discord, so I tried again."),
    Kind.PRIVATE_VIEW: N_("A player's cards did not reach them, so I tried again."),
    Kind.UNANSWERED: N_("My answer to a tap or a command did not reach Discord in time."),
    Kind.DISK_FULL: N_("My disk was full. Tell whoever runs me."),
    Kind.DATABASE_BUSY: N_("My database was locked or busy."),
    Kind.DATABASE: N_("My database failed. Tell whoever runs me."),
    Kind.UNREADABLE: N_("I could not load a stored game. Whoever runs me has a copy of it."),
    Kind.BUG: N_("I hit a bug. Whoever runs me can find it in my log."),
}
_MARKS = {Verdict.WORKS: "✅", Verdict.FAILS: "❌", Verdict.NOT_TRIED: "⏭️"}


def status(services: Services, interaction: discord.Interaction, started_at: float) -> Layout:
    assert interaction.guild_id is not None
    uptime = worded_duration(timedelta(seconds=services.tables.now() - started_at))
    troubles = services.troubles.of_server(interaction.guild_id)
    none = _("✅ None in the last {days} days.").format(days=KEPT_DAYS)
    about_test = _(
        "-# The test posts a few messages and a thread here, sends you a DM, and tidies up."
    )
    return Layout(
        (
            Text(f"### Rackbot {metadata.version('rackbot')}"),
            Text(_("I have been running for {time}.").format(time=uptime)),
            Text(_backup(services.backup)),
            Gap(),
            Text(_("**In this channel**")),
            *map(Text, _permissions(interaction)),
            Gap(),
            Text(_("**Latest troubles on this server**")),
            Text("\n".join(map(_trouble, troubles)) or none),
            Gap(),
            Row((Button(_("Test Discord"), PREFIX + TEST),)),
            Text(about_test),
        )
    )


def _backup(backup: DailyBackup) -> str:
    """Describe the latest backup and any failure.

    Paths and sizes are left out, since a server's manager may not be the person who runs the bot.
    """
    if not backup.days:
        return _("⚠️ Daily backups are turned off.")
    made = backup.last_made()
    last = _("Last backup: {when}.") if made else _("I have made no backup yet.")
    last = last.format(when=date_and_time(made or 0))
    match backup.failure:
        case None:
            return last
        case FullError():
            text = _("⚠️ Today's backup failed, as my disk is nearly full. Tell whoever runs me.")
        case DamagedError():
            text = _("⚠️ Today's backup failed, as my database is damaged. Tell whoever runs me.")
        case _:
            text = _("⚠️ Today's backup could not be written. Tell whoever runs me.")
    return f"{last}\n{text}"


def _permissions(interaction: discord.Interaction) -> list[str]:
    channel, may = interaction.channel, interaction.app_permissions
    assert isinstance(channel, Channel)
    to_play = missing_in(channel, may, reactions=False)
    if to_play:  # Without these, Discord reports other, granted permissions as missing.
        return [
            _("❌ I need {permissions} for any game.").format(permissions=permission_names(to_play))
        ]
    has_threads = isinstance(channel, discord.TextChannel)
    for_votes = missing_in(channel, may, reactions=True)
    for_pictures = [] if may.attach_files else [N_("Attach Files")]
    for_threads = missing_in(channel, may, reactions=False, new_thread=has_threads)
    needs = {
        _("❌ I need {permissions} for games with votes."): for_votes,
        _("⚠️ I need {permissions} to show pictures."): for_pictures,
        _("⚠️ I need {permissions} to open a game in a thread."): for_threads,
    }
    lines = [text.format(permissions=permission_names(x)) for text, x in needs.items() if x]
    return lines or [_("✅ I have every permission that I need.")]


def _trouble(trouble: Trouble) -> str:
    text, notes = _(_TROUBLES[trouble.kind]), [countdown(trouble.at)]
    if trouble.channel_id:
        notes.append(f"<#{trouble.channel_id}>")
    if trouble.kind is Kind.PERMISSION:
        text = text.format(permissions=permission_names(trouble.detail.split(", ")))
    elif trouble.detail:
        notes.append(trouble.detail)
    return f"⚠️ {text}\n-# {' · '.join(notes)}"


def report(interaction: discord.Interaction, test: DiscordTest) -> Layout:
    verdicts = [each.verdict for each in test.findings]
    counts = _("Working: {works}. Not working: {fails}. Not tried: {untried}.").format(
        works=verdicts.count(Verdict.WORKS),
        fails=verdicts.count(Verdict.FAILS),
        untried=verdicts.count(Verdict.NOT_TRIED),
    )
    versions = (
        f"Rackbot {metadata.version('rackbot')} · discord.py {discord.__version__} · "
        f"Python {platform.python_version()} · {getattr(interaction.channel, 'type', '')}"
    )
    findings = sorted(test.findings, key=lambda each: each.verdict.value)
    heading = Text(_("### Test of Discord")), Text(f"-# {versions}".replace("_", " "))
    notes = [_(note) for note in test.left_behind]
    if Verdict.FAILS in verdicts:
        notes.append(_("-# For a bug report, send a screenshot. My log has the same list."))
    return Layout((*heading, Text(counts), *map(Text, notes), Gap(), *map(_finding, findings)))


def _finding(finding: Finding) -> Text:
    line = f"{_MARKS[finding.verdict]} {_(finding.name)}"
    if not finding.reason:
        return Text(line)
    reason = _(finding.reason).format(
        details=finding.details, permissions=permission_names(finding.missing)
    )
    return Text(f"{line}\n-# {reason}")
