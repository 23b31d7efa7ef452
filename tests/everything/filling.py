"""Values for a command's options, a menu and a form, chosen from their types and limits alone."""

import itertools
import re

from simcord.components import walk_components
from simcord.enums import ComponentType, OptionType

MARK = r"zq\d+x"
"""The pattern of a word that is in one typed text and in no other, so that it can be traced."""
TEXTS = (
    *("a {} in a hat", "The {}.", "{} again", "my own {}", "Why ___ and {}?"),
    *("**{}** _@everyone_ `x` <@1> <#1> ||x||", "{} räksmörgås 🦐", "{}\nand more ___"),
    *("{} " + "long " * 50, "{} " + "far too long " * 400),
    *("7", "-1", " ", "___", "a goat"),
)
"""Ordinary texts, awkward ones, and some that have no mark and so are typed more than once."""


def marks_in(text):
    """The marks in a text, whatever its case, spacing and punctuation."""
    return set(re.findall(MARK, re.sub(r"[\W_]+", "", text.casefold())))


class Filler:
    def __init__(self, rng, client):
        self._rng, self._client, self._marks = rng, client, itertools.count()

    def _mark(self):
        return f"zq{next(self._marks)}x"

    def plain_text(self):
        """A short text with a new mark, which is fit for a card."""
        return self._rng.choice(TEXTS[:4]).format(self._mark())

    def _text(self, field):
        text = self._rng.choice(TEXTS[:4] if self._rng.random() < 0.5 else TEXTS)
        shortest, longest = field.get("min_length") or 0, field.get("max_length") or 4000
        return text.format(self._mark()).ljust(shortest, "o")[:longest]

    def _number(self, option):
        """Mostly a low one, which makes for short games."""
        low, high = option.get("min_value", 0), option.get("max_value", 10**6)
        near = min(high, low + self._rng.randint(0, 3))
        return self._rng.choice(
            [low, low, low, near, near, near, high, self._rng.randint(low, high)]
        )

    def _file(self):
        """A sheet of cards that is large enough to play with, a small one, or no deck at all."""
        rows = self._rng.choice([0, 3, 70, 70])
        cards = (f"Why {self._mark()} and ___?,a {self._mark()}" for _row in range(rows))
        content = "\n".join(["prompt,answer", *cards]).encode() if rows else b"\x89PNG\0\xff"
        return f"{self._mark()}.csv", content

    def _member(self):
        return self._rng.choice(self._client.members).member

    def _role(self):
        return self._client.world.guild.default_role

    def option(self, option):
        if choices := option.get("choices"):
            return self._rng.choice(choices)["value"]
        return {
            OptionType.STRING: lambda: self._text(option),
            OptionType.INTEGER: lambda: self._number(option),
            OptionType.NUMBER: lambda: option.get("min_value", 0.5),
            OptionType.BOOLEAN: lambda: self._rng.random() < 0.5,
            OptionType.USER: self._member,
            OptionType.MENTIONABLE: self._member,
            OptionType.ROLE: self._role,
            OptionType.CHANNEL: lambda: self._client.world.channel,
            OptionType.ATTACHMENT: self._file,
        }[option["type"]]()

    def control(self, control):
        """The value for a menu, or for one part of a form. A button has none."""
        if "options" in control:
            offered = [option["value"] for option in control["options"]]
            most = min(control.get("max_values", 1), len(offered), 3)
            count = self._rng.randint(least := control.get("min_values", 1), max(least, most))
            return self._rng.sample(offered, count)
        return {
            ComponentType.BUTTON: lambda: None,
            ComponentType.TEXT_INPUT: lambda: self._text(control),
            ComponentType.USER_SELECT: lambda: [self._member()],
            ComponentType.MENTIONABLE_SELECT: lambda: [self._member()],
            ComponentType.ROLE_SELECT: lambda: [self._role()],
            ComponentType.CHANNEL_SELECT: lambda: [self._client.world.channel],
            ComponentType.FILE_UPLOAD: self._file,
            ComponentType.CHECKBOX: lambda: self._rng.random() < 0.5,
        }[control["type"]]()

    def form(self, form):
        """The values of a form, by custom id. Some that it opened with are left as they are."""
        values = {}
        for part in walk_components(form["components"]):
            if "custom_id" in part:
                preset = [each["value"] for each in part.get("options", ()) if each.get("default")]
                kept = self._rng.random() < 0.4 and (part.get("value") or preset)
                value = kept or self.control(part)
                is_radio = part["type"] == ComponentType.RADIO_GROUP
                values[part["custom_id"]] = value[0] if is_radio else value
        return values
