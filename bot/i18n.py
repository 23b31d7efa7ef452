"""Translation of all user-facing text into the current language, which `speaking` sets.

Each language has a `.po` catalogue in `data/languages`, named by its code. The source is English.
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
    """Return the language of the first locale (such as "sv-SE") that has a catalogue.

    Returns English if no locale has a catalogue.
    """
    codes = (code for each in map(str, locales) for code in (each, each.partition("-")[0]))
    return next((code for code in codes if code in languages()), ENGLISH)


def own_name(language: str) -> str:
    """Return a language's name in that language, such as "Svenska".

    Babel could supply it, but would load 6 MB at each start to do so.
    """
    with speaking(language):
        return _("English")  # Each catalogue translates this to its own name.


def language_name(language: str) -> str:
    """Return a language's name, capitalised, in the current language."""
    name = babel.Locale.parse(language, sep="-").get_display_name(spoken()[:2]) or language
    return name[0].upper() + name[1:]


@functools.cache
def _catalogue(language: str) -> gettext.NullTranslations:
    """Load a language's translations. They are compiled here, so no `.mo` file can go stale."""
    if language not in languages()[1:]:
        return gettext.NullTranslations()
    compiled = io.BytesIO()
    with (FOLDER / f"{language}.po").open("rb") as source:
        write_mo(compiled, read_po(source))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Set the language that text is translated into, for the duration of the `with` block."""
    token = _language.set(language)
    try:
        yield
    finally:
        _language.reset(token)


def spoken() -> str:
    """Return the code of the current language."""
    return _language.get()


def worded_date(day: date, pattern: str) -> str:
    """Format a date in the current language. `pattern` is a Unicode pattern such as "LLLL y"."""
    return format_date(day, pattern, babel.Locale.parse(spoken(), sep="-"))


def worded_duration(duration: timedelta) -> str:
    """Format a duration in its largest unit, such as "3 days", in the current language."""
    return format_timedelta(duration, threshold=1, locale=babel.Locale.parse(spoken(), sep="-"))


def _(message: str) -> str:
    return _catalogue(_language.get()).gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalogue(_language.get()).ngettext(singular, plural, count)


def N_(message: str) -> str:  # noqa: N802 - gettext's own name for it
    """Mark a message for extraction into the catalogues, without translating it yet."""
    return message
