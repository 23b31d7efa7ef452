"""Parsing deck files in a child process, so that a slow file never delays a game."""

import pickle
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from bot import heap
from bot.decks.files import read
from bot.decks.model import DeckError, Reading
from bot.i18n import _, speaking

MOST_SECONDS = 30
# With -P, the child imports this copy of the package, and nothing from the working directory.
_CHILD = f"import sys; sys.path.insert(0, sys.argv[1]); import {__name__} as child; child.serve()"
_ROOT = Path(__file__).parents[3]


def read_in_subprocess(
    contents: Sequence[bytes], language: str, kind: str | None = None
) -> Reading:
    """Parse a deck from one or two files in a child process, with any messages in `language`.

    `kind` is "prompt" or "answer", for a first file that does not label its cards. This blocks, so
    call it from a thread.
    """
    heap.trim()  # On a small machine, the child needs the memory.
    with speaking(language):
        try:
            child = subprocess.run(  # noqa: S603 - the files go to standard input
                (sys.executable, "-P", "-c", _CHILD, str(_ROOT), language),
                input=pickle.dumps((contents, {"kind": kind})),
                stdout=subprocess.PIPE,
                timeout=MOST_SECONDS,
                check=True,
            )
        except subprocess.TimeoutExpired:
            text = _("The file took more than {most} seconds to read. Save it as CSV.")
            raise DeckError(text.format(most=MOST_SECONDS)) from None
        except (subprocess.CalledProcessError, OSError) as error:
            text = _("The file could not be read. Try again, or save it as CSV.")
            raise DeckError(text) from error
    result: Reading | DeckError = pickle.loads(child.stdout)  # noqa: S301 - written by `serve`
    if isinstance(result, DeckError):
        raise result
    return result


def serve() -> None:
    """In the child, read a deck from standard input and pickle the outcome to standard output."""
    # Stop openpyxl from importing these optional packages, which would waste 13 MB.
    sys.modules.update(dict.fromkeys(("numpy", "PIL"), None))  # type: ignore[arg-type]
    contents, options = pickle.load(sys.stdin.buffer)  # noqa: S301 - written by the parent
    result: Reading | DeckError
    with speaking(sys.argv[2]):
        try:
            result = read(*contents, **options)
        except DeckError as error:
            result = error
    pickle.dump(result, sys.stdout.buffer)
