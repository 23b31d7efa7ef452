"""The start file for a hosting panel such as Pterodactyl, which runs `python app.py`.

It installs the packages of uv.lock, and runs `rackbot` with any arguments that it is given.
"""

import os
import subprocess
import sys

from dev import ROOT, TOOLS, become, require_python, uv


def main() -> None:
    require_python()
    os.chdir(ROOT)
    # A panel's /tmp is too small to install in.
    (temporary := TOOLS / "tmp").mkdir(parents=True, exist_ok=True)
    os.environ["TMPDIR"] = str(temporary)
    options = "--locked", "--no-dev", "--inexact", "--no-cache", f"--python={sys.executable}"
    if subprocess.call([uv(), "sync", *options]):  # noqa: S603 - no outside input
        sys.exit("The packages could not be installed. The cause is above.")
    # The usual data folder is in .local/, which a panel's users delete to reinstall packages.
    os.environ["XDG_DATA_HOME"] = str(ROOT / "storage")
    # A panel keeps a log of what is typed at its console, so the token must not be asked for.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    become([str(ROOT / ".venv" / "bin" / "rackbot"), *sys.argv[1:]])


if __name__ == "__main__":
    main()
