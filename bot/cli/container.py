"""Start-up steps for Rackbot's Docker image only: dropping root, and requiring a volume.

The image starts as root, because many hosting services mount a volume that only root may write to.
Root is dropped here and not in an entrypoint, which `docker exec` and some services skip.
"""

import os
from contextlib import suppress
from pathlib import Path

from bot.cli.support import CommandError
from bot.settings import unquoted

VOLUME_VARIABLE = "RACKBOT_VOLUME"
"""The environment variable with the data volume's path. Only the Dockerfile sets it."""
USUAL_ID = 10001
MOUNTS = Path("/proc/self/mounts")


def leave_root() -> None:
    """If running as root in the image, chown the volume to an ordinary user and switch to that
    user.

    The ids are PUID and PGID if set, or else the volume's owner's. If root owns the volume,
    `USUAL_ID` is used.
    """
    if not (volume := os.environ.get(VOLUME_VARIABLE)) or os.geteuid() != 0:
        return
    owner = Path(volume).stat()
    user = _chosen_id("PUID") or owner.st_uid or USUAL_ID
    group = _chosen_id("PGID") or owner.st_gid or user
    for folder, folders, files in os.walk(volume):
        for path in (Path(folder, name) for name in (".", *folders, *files)):
            with suppress(OSError):  # If this matters, opening the database reports it.
                if path.lstat().st_uid != user:
                    os.lchown(path, user, group)
    try:
        os.setgroups([])
        os.setgid(group)
        os.setuid(user)
    except OSError:
        raise CommandError(
            "Rackbot does not run as root, and this container may not change its user. "
            f"Start it with `--user {user}:{group}`."
        ) from None


def _chosen_id(name: str) -> int | None:
    if not (text := unquoted(os.environ.get(name, "")).strip()):
        return None
    if not (text.isdecimal() and 0 < int(text) < 2**31):
        raise CommandError(f"{name} must be a number above 0. Rackbot does not run as root.")
    return int(text)


def require_volume(database: Path) -> None:
    """In the Docker image, raise CommandError unless the database is on a persistent volume."""
    if not (volume := os.environ.get(VOLUME_VARIABLE)):
        return
    # `os.path.ismount` misses a folder that is mounted from the same disk as the container.
    mounts = (line.split() for line in MOUNTS.read_text(errors="replace").splitlines())
    kinds = {Path(place.replace("\\040", " ")): kind for _device, place, kind, *_rest in mounts}
    place = next((each for each in database.resolve().parents if each in kinds), Path("/"))
    if place == Path("/") or kinds[place] in {"tmpfs", "ramfs"}:
        raise CommandError(
            f"No volume holds {database}, so the scores would be lost with this container. "
            f"Mount one at {volume}, and start again.\n"
            f"  Docker: add `-v rackbot:{volume}` to `docker run`.\n"
            f"  Railway or Fly: attach a volume with the mount path {volume}.\n"
            f"  Unraid or a NAS: add a folder with the container path {volume}."
        )
