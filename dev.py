"""Set Rackbot up in this folder, and run it. This needs only Python 3.11 or later.

  python3 dev.py demo [ARGS]   play both games in a browser, with no token
  python3 dev.py run [ARGS]    run `rackbot ARGS`; with none, the bot itself
  python3 dev.py test [ARGS]   run `pytest ARGS`; --slow adds the slow tests
  python3 dev.py lint          run ruff, mypy and import-linter

uv is installed in .tools/, and the packages of uv.lock in .venv/.
"""

# ruff: noqa: S603, S606 - starting programs is this file's job

import hashlib
import importlib.util
import os
import shutil
import signal
import subprocess
import sys
import urllib.request
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent
TOOLS = ROOT / ".tools"
UV = "uv>=0.8,<1"
PIP_URL = (
    "https://files.pythonhosted.org/packages"
    "/b7/3f/945ef7ab14dc4f9d7f40288d2df998d1837ee0888ec3659c813487572faa"
    "/pip-25.2-py3-none-any.whl"
)
PIP_SHA256 = "6d67a2b4e7f14d8b31b8b52648866fa717f45a1eb70e83002f4331d07e953717"
LINTERS = (["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"])


def pip() -> list[str]:
    """The command for pip. Where Python has none, as on Debian, pip runs from its own wheel."""
    if importlib.util.find_spec("pip"):
        return [sys.executable, "-m", "pip"]
    try:
        with urllib.request.urlopen(PIP_URL, timeout=60) as response:
            content = response.read()
    except OSError as error:
        sys.exit(f"pip could not be downloaded ({error}). Check the network, or install pip.")
    if hashlib.sha256(content).hexdigest() != PIP_SHA256:
        sys.exit("The download of pip is damaged. Try again, or install pip.")
    TOOLS.mkdir(exist_ok=True)
    wheel = TOOLS / "pip.whl"
    wheel.write_bytes(content)
    return [sys.executable, str(wheel / "pip")]


def uv() -> str:
    """The path of uv, which is installed on first use."""
    program = TOOLS / "bin" / ("uv.exe" if sys.platform == "win32" else "uv")
    if not shutil.which(str(program)):
        print(f"Installing uv in {TOOLS}", file=sys.stderr)  # noqa: T201
        options = ["--quiet", "--no-user", "--upgrade", "--only-binary=:all:", f"--target={TOOLS}"]
        # With a target, pip leaves this Python as it is, so its cautions do not apply.
        relaxed = {"PIP_REQUIRE_VIRTUALENV": "0", "PIP_ROOT_USER_ACTION": "ignore"}
        if subprocess.call([*pip(), "install", *options, UV], env={**os.environ, **relaxed}):
            sys.exit("uv could not be installed. The cause is above.")
    return str(program)


def uv_run(*arguments: str) -> list[str]:
    """A command that brings .venv/ in line with the lock file, then runs a program there."""
    return [uv(), "run", "--locked", f"--project={ROOT}", f"--python={sys.executable}", *arguments]


def become(command: list[str]) -> NoReturn:
    """Hand over to the command, so that signals and the exit status are its own."""
    if sys.platform == "win32":
        # Windows cannot replace a process. It sends Ctrl+C to both, and this one must wait.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


def require_python() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 - any Python may be given this file
        sys.exit(f"Rackbot needs Python 3.11 or later, and this is {sys.version.split()[0]}.")


def main() -> None:
    require_python()
    task, *arguments = sys.argv[1:] or [""]
    if task == "demo":
        become(uv_run("--no-dev", "--extra=demo", "rackbot", "demo", *arguments))
    elif task == "run":
        become(uv_run("--no-dev", "rackbot", *arguments))
    elif task == "test":
        os.chdir(ROOT)
        # The tests start many processes, and each would compile every module again.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        become(uv_run("pytest", "--numprocesses=auto", "--dist=worksteal", *arguments))
    elif task == "lint" and not arguments:
        sys.exit(max(abs(subprocess.call(uv_run(*linter), cwd=ROOT)) for linter in LINTERS))
    else:
        sys.exit(__doc__)


if __name__ == "__main__":
    main()
