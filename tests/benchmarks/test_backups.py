"""The benchmark of backups, at its smallest."""

import sqlite3
from contextlib import closing

import pytest

from benchmarks import backups

pytestmark = pytest.mark.slow


async def test_killed_backups_and_restores_leave_whole_databases():
    report = await backups.run_kills(kills=2, megabytes=5, seed=0)
    assert sum(count for name, count in report.figures.items() if "killed" in name) == 2
    assert not any(report.problems.values())


async def test_a_database_of_two_versions_or_cut_off_is_not_called_whole(tmp_path):
    await backups._make(path := tmp_path / "db", megabytes=1)
    assert backups._version_of(path, 1000) == 0
    whole = path.read_bytes()
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("UPDATE ballast SET version = 1 WHERE rowid = 1")
    assert backups._version_of(path, 1000) is None
    path.write_bytes(whole[:-4096])
    assert backups._version_of(path, 1000) is None
