"""The games that the bot hosts. No other shared module names one."""

from bot.drawing.base import Drawing
from cogs.game_ui.base import AnyGameUI
from cogs.rackare.ui import RackareUI
from cogs.racko.ui import RackoUI

GAMES: list[type[AnyGameUI]] = [RackoUI, RackareUI]


def emoji() -> dict[str, Drawing]:
    """Every game's emoji, by name."""
    return {name: drawing for ui in GAMES for name, drawing in ui.emoji.items()}
