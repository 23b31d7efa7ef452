"""The container's health check, run as `python -m bot.monitoring.probe`.

It imports none of the bot's code, because it runs twice a minute, even on small machines.
"""

import os
import sys
from contextlib import closing
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException

PATIENCE_SECONDS = 5


def main() -> None:
    port = os.environ.get("MONITOR_PORT", "")
    if not port.isdecimal():
        sys.exit("Set MONITOR_PORT in the environment to the bot's.")
    try:
        with closing(HTTPConnection("127.0.0.1", int(port), PATIENCE_SECONDS)) as connection:
            connection.request("GET", "/health")
            response = connection.getresponse()
            if response.status != HTTPStatus.OK:
                sys.exit(response.read().decode(errors="replace").strip())
    except (OSError, HTTPException) as error:
        sys.exit(f"The bot does not answer on port {port} ({error}).")


if __name__ == "__main__":
    main()
