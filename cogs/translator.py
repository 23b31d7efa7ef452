"""The descriptions of commands in each language. Their names are the same in all."""

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location

from bot.i18n import _, first_known, speaking

_NAMES = {Location.command_name, Location.group_name, Location.parameter_name}


class Translator(app_commands.Translator):
    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        with speaking(first_known(locale)):
            translated = _(string.message)
        return None if context.location in _NAMES or translated == string.message else translated
