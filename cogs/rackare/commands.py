"""The subcommands that only Rackare has."""

from bot.games.rackare.types import HAIKU, Options, Verb
from bot.games.types import Move
from bot.i18n import N_
from cogs.game_ui.base import Command
from cogs.game_ui.request import GameRequest


async def _open_exchange(request: GameRequest[Options], verb: Verb) -> None:
    await request.move(None, Move(verb))
    await request.send_view_copy()


COMMANDS = (
    Command(
        "trade",
        N_("Give up a point to swap any of your cards"),
        lambda request: _open_exchange(request, Verb.TRADE),
    ),
    Command(
        "confess",
        N_("Admit that you do not understand some cards, and swap them"),
        lambda request: _open_exchange(request, Verb.CONFESS),
    ),
    Command(
        "haiku",
        N_("Decide the game with poems, if most players agree"),
        lambda request: request.propose(HAIKU),
    ),
)
