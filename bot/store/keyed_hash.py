"""The keyed hash by which the database knows a person without holding their id."""

import hashlib


def keyed_hash(secret: bytes, value: object) -> int:
    """A number that stands for a value. Without the secret it cannot be told which."""
    return int.from_bytes(hashlib.blake2s(str(value).encode(), key=secret, digest_size=7).digest())
