"""Hashes a folder's files, to name a cache that must not outlive them."""

import hashlib
from pathlib import Path


def fingerprint(folder: Path, *extra: str) -> str:
    """Returns a short hash of the folder's files, and of the `extra` strings."""
    digest = hashlib.sha256(" ".join(extra).encode())
    for path in sorted(folder.rglob("*")):
        if path.is_file():
            digest.update(path.relative_to(folder).as_posix().encode() + path.read_bytes())
    return digest.hexdigest()[:12]
