"""The keyed hash that lets the database recognise a person without storing their id."""

import hashlib


def keyed_hash(secret: bytes, value: object) -> int:
    """Return a 56-bit hash of the value. Without `secret`, it cannot be matched to the value."""
    return int.from_bytes(hashlib.blake2s(str(value).encode(), key=secret, digest_size=7).digest())
