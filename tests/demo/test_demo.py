"""`rackbot demo` as a process."""

import signal
import socket
import subprocess
import sys
import time
from datetime import UTC, datetime

import pytest

from bot.cli import main
from tests.support.browser import DEMO, running_demo, visiting


@pytest.mark.slow
async def test_the_command_serves_every_game_on_the_first_screen_with_todays_date(tmp_path):
    began = datetime.now(UTC)
    with running_demo(tmp_path) as (process, url):
        async with visiting(url) as visitor:
            for label in ("Rack-O", "Rackare!", "Daily Rack-O", "Daily Rackare!"):
                await visitor.has_on_screen(visitor.button(label))
            sent_at = await visitor.channel.locator("time").first.get_attribute("datetime")
            assert began < datetime.fromisoformat(sent_at) < datetime.now(UTC)
            await visitor.tap("Rack-O")
            await visitor.tap("Draw")
        process.terminate()
        assert process.stdout.read() == "Press Ctrl-C to end.\nThe demo has ended.\n"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send these signals")
@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_it_ignores_settings_and_leaves_nothing_behind(tmp_path, ending):
    (tmp_path / ".env").write_text("DATABASE_PATH=real.db\nSHARD_COUNT=many\n")
    with running_demo(tmp_path) as (process, _url):
        assert list(tmp_path.glob("*/demo.db"))
        for _time in range(2):  # A signal to the process group also comes by way of uv.
            process.send_signal(ending)
            time.sleep(0.002)
        assert process.stdout.read() == "Press Ctrl-C to end.\nThe demo has ended.\n"
        assert process.wait() == 0
    assert [path.name for path in tmp_path.iterdir()] == [".env"]


def test_a_taken_port_is_explained():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        command = [*DEMO, "--port", str(taken.getsockname()[1])]
        ended = subprocess.run(command, capture_output=True, text=True, check=False, timeout=60)
    assert ended.returncode == 1
    assert ended.stderr.endswith("Choose another with --port.\n")
    assert "Traceback" not in ended.stderr


def test_a_missing_extra_is_explained(monkeypatch):
    monkeypatch.setitem(sys.modules, "simcord", None)
    monkeypatch.setattr(sys, "argv", ["rackbot", "demo"])
    with pytest.raises(SystemExit, match=r'pip install "\.\[demo\]"'):
        main()
