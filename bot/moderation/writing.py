"""Whether a person's typed words may be used at a table."""

from bot.errors import RefusalError
from bot.games.typed_text import Quote
from bot.games.types import O, S
from bot.i18n import _
from bot.tables.table import Table


def require_writer(table: Table[O, S], user_id: int) -> None:
    """Refuse someone who may write no more at the table, because a text of theirs was struck."""
    if table.bars_from_writing(user_id):
        raise RefusalError(barred_from_writing_text())


def require_allowed(table: Table[O, S], user_id: int, text: str) -> None:
    """Refuse a text from someone who is barred, and one that has been struck from the table."""
    require_writer(table, user_id)
    if any(strike.key == Quote((text,)).key for strike in table.strikes):
        raise RefusalError(_("A moderator has struck those words. Write something else."))


def barred_from_writing_text() -> str:
    return _("A moderator struck a text of yours, so you can write no more in this game.")
