"""The descriptions of commands in each language. Their names are the same in all."""

import discord
from discord import app_commands

from bot.i18n import ENGLISH, _, first_known, speaking


def translated_locales() -> list[discord.Locale]:
    """Those of Discord's locales that there is a catalogue for."""
    return [locale for locale in discord.Locale if first_known(locale) != ENGLISH]


class Translator(app_commands.Translator):
    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        with speaking(first_known(locale)):
            translated = _(string.message)
        return None if translated == string.message else translated
