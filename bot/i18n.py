"""Every sentence that a player reads passes through here."""

import gettext
from contextvars import ContextVar

_UNTRANSLATED = gettext.NullTranslations()
_catalogue: ContextVar[gettext.NullTranslations] = ContextVar("catalogue", default=_UNTRANSLATED)


def _(message: str) -> str:
    return _catalogue.get().gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalogue.get().ngettext(singular, plural, count)
