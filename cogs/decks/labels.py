"""What lists and menus say of a deck beside its name."""

from bot.decks import shipped
from bot.decks.server_decks import OWN, OWN_ADULT
from bot.i18n import _, language_name, spoken

MILD = "-mild"


def about(name: str) -> str:
    """What a deck holds, if it is one that the bot has named."""
    if name in {OWN, OWN_ADULT}:
        return _("Cards typed on this server")
    if name not in shipped.files():
        return ""
    text = _("{language}, nothing rude") if name.endswith(MILD) else _("{language}, cheeky")
    return text.format(language=language_name(name.removesuffix(MILD), spoken()))


def deck_label(name: str) -> str:
    return " · ".join(filter(None, (name, about(name))))
