"""Public ids, which cannot be guessed."""

import secrets

ID_LENGTH = 16
_ALPHABET = "23456789ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz"


def new_id() -> str:
    """93 random bits, without look-alike letters or a dash that a shell would take for a flag."""
    return "".join(secrets.choice(_ALPHABET) for _ in range(ID_LENGTH))
