"""What `rackbot` does in its image."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from typer.testing import CliRunner

from bot.cli import app, container
from bot.cli.support import CommandError
from bot.settings import Settings

ROOT = Path(__file__).parents[2]
as_root = pytest.mark.skipif(os.name != "posix" or os.geteuid() != 0, reason="it takes root")
SCRIPT = """
import os, sys
from bot.cli.container import leave_root
leave_root()
print(*os.getresuid(), *os.getresgid(), os.getgroups())
"""


@pytest.fixture
def volume():
    with tempfile.TemporaryDirectory() as folder:
        yield Path(folder)


def leave_root(volume, **variables):
    environment = {**os.environ, "RACKBOT_VOLUME": str(volume), **variables}
    command = sys.executable, "-c", SCRIPT
    return subprocess.run(command, env=environment, capture_output=True, text=True, check=False)


@as_root
@pytest.mark.parametrize(
    ("owner", "variables", "user", "group"),
    [
        ((0, 0), {}, 10001, 10001),
        ((99, 100), {}, 99, 100),
        ((10001, 10001), {"PUID": '"1026"', "PGID": "100"}, 1026, 100),
    ],
)
def test_root_hands_the_volume_over_and_is_given_up(
    volume, tmp_path, owner, variables, user, group
):
    (volume / "backups").mkdir()
    (volume / "backups" / "copy").touch()
    (tmp_path / "outside").touch()
    (volume / "link").symlink_to(tmp_path)
    os.chown(volume, *owner)
    ids = leave_root(volume, **variables).stdout
    assert ids == f"{user} {user} {user} {group} {group} {group} []\n"
    assert {path.stat().st_uid for path in (volume, volume / "backups" / "copy")} == {user}
    assert {path.stat().st_uid for path in (tmp_path, tmp_path / "outside")} == {0}


@as_root
@pytest.mark.parametrize("user", ["0", "-1", "root"])
def test_root_cannot_be_chosen(volume, user):
    outcome = leave_root(volume, PUID=user)
    assert (outcome.stdout, "does not run as root" in outcome.stderr) == ("", True)


@pytest.mark.skipif(os.name != "posix", reason="the image is Linux")
@pytest.mark.parametrize(
    ("mount", "database", "is_safe"),
    [
        ("", "/data/rackbot.db", False),
        ("tmpfs /data tmpfs", "/data/rackbot.db", False),
        ("/dev/sda1 /database ext4", "/data/rackbot.db", False),
        ("/dev/sda1 /data ext4", "/opt/rackbot.db", False),
        ("/dev/sda1 /data ext4", "/data/rackbot.db", True),
        (r"/dev/sda1 /my\040disk zfs", "/my disk/bots/rackbot.db", True),
    ],
)
def test_the_database_must_be_on_a_volume(tmp_path, monkeypatch, mount, database, is_safe):
    (tmp_path / "mounts").write_text("overlay / overlay rw 0 0\n" + (mount and f"{mount} rw 0 0"))
    monkeypatch.setattr(container, "MOUNTS", tmp_path / "mounts")
    monkeypatch.setenv("RACKBOT_VOLUME", "/data")
    try:
        container.require_volume(Path(database))
    except CommandError as error:
        refusal = str(error)
    else:
        refusal = ""
    assert ("-v rackbot:/data" not in refusal) == is_safe


@as_root
async def test_every_command_gives_root_up_first(loopback, volume):
    assert "PUID must be" in await loopback.refusal("export", RACKBOT_VOLUME=str(volume), PUID="0")


@pytest.mark.skipif(os.name != "posix", reason="the image is Linux")
@pytest.mark.parametrize("command", [[], ["restore", "copy"], ["doctor"]], ids=str)
def test_a_start_a_restore_and_the_doctor_ask_for_a_volume(tmp_path, monkeypatch, command):
    (tmp_path / "mounts").write_text("overlay / overlay rw 0 0")
    monkeypatch.setattr(container, "MOUNTS", tmp_path / "mounts")
    monkeypatch.setattr(sys.modules["bot.cli.doctor"], "set_up_logging", lambda _level: None)
    monkeypatch.chdir(tmp_path)
    settings = {name.upper(): None for name in Settings.model_fields}
    settings |= {"RACKBOT_VOLUME": "/data", "DATABASE_PATH": "db"}
    outcome = CliRunner().invoke(app, command, env=settings)
    assert "No volume holds" in f"{outcome.output}{outcome.exception}"
    assert not (tmp_path / "db").exists()


def test_the_image_has_no_volume_line_and_says_where_the_volume_goes():
    lines = (ROOT / "Dockerfile").read_text().splitlines()
    assert [line for line in lines if line.startswith("VOLUME")] == []
    assert any(f"{container.VOLUME_VARIABLE}=/data" in line for line in lines)
