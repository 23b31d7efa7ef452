"""Translation. Every sentence that a player reads passes through here.

A language is a catalogue under `data/languages`, named for its code. English is the source.
"""

import functools
import gettext
import io
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import date, timedelta
from importlib import resources

import babel
from babel.dates import format_date, format_timedelta
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

ENGLISH = "en"
FOLDER = resources.files("data") / "languages"

_language: ContextVar[str] = ContextVar("language", default=ENGLISH)


@functools.cache
def languages() -> tuple[str, ...]:
    names = (file.name for file in FOLDER.iterdir())
    return ENGLISH, *sorted(name.removesuffix(".po") for name in names if name.endswith(".po"))


def first_known(*locales: object) -> str:
    """The language of the first of these, such as "sv-SE", that there is a catalogue for."""
    codes = (code for each in map(str, locales) for code in (each, each.partition("-")[0]))
    return next((code for code in codes if code in languages()), ENGLISH)


def own_name(language: str) -> str:
    """What a language calls itself. Babel knows too, but would load 6 MB at each start to say."""
    with speaking(language):
        return _("English")  # A catalogue has the name of its own language here.


def language_name(language: str) -> str:
    """A language's name in the one that is being spoken, with a capital."""
    name = babel.Locale.parse(language, sep="-").get_display_name(spoken()[:2]) or language
    return name[0].upper() + name[1:]


@functools.cache
def _catalogue(language: str) -> gettext.NullTranslations:
    """A language's translations, compiled as they are read so that no built file goes stale."""
    if language not in languages()[1:]:
        return gettext.NullTranslations()
    compiled = io.BytesIO()
    with (FOLDER / f"{language}.po").open("rb") as source:
        write_mo(compiled, read_po(source))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)


@contextmanager
def speaking(language: str) -> Iterator[None]:
    token = _language.set(language)
    try:
        yield
    finally:
        _language.reset(token)


def spoken() -> str:
    return _language.get()


def worded_date(day: date, pattern: str) -> str:
    """A date in the language that is being spoken. The pattern is Unicode's, such as "LLLL y"."""
    return format_date(day, pattern, babel.Locale.parse(spoken(), sep="-"))


def worded_duration(duration: timedelta) -> str:
    """A length of time in its largest unit, such as "3 days", in the language being spoken."""
    return format_timedelta(duration, threshold=1, locale=babel.Locale.parse(spoken(), sep="-"))


def _(message: str) -> str:
    return _catalogue(_language.get()).gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalogue(_language.get()).ngettext(singular, plural, count)


def N_(message: str) -> str:  # noqa: N802 - gettext's own name for it
    """Mark a message for the catalogues, to be translated later."""
    return message
