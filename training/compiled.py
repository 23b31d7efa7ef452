"""The `compiled` decorator, which uses numba. The bot's own features are compiled too."""

from collections.abc import Callable
from inspect import getmembers, isfunction
from typing import Any, TypeVar, cast

from numba import njit
from numba.extending import register_jitable

from bot.games.racko.computer import features

Function = TypeVar("Function", bound=Callable[..., Any])

for _, feature in getmembers(features, isfunction):
    register_jitable(_nrt=False)(feature)


def compiled(function: Function) -> Function:
    """Compile a function that allocates nothing, so that its arrays need no reference counts."""
    return cast("Function", njit(fastmath=True, error_model="numpy", _nrt=False)(function))
