"""Random names: public ids, which cannot be guessed, and short codes for people to read out."""

from django.utils.crypto import get_random_string

ID_LENGTH = 16


def new_id() -> str:
    """93 random bits, without look-alike letters or a dash that a shell would take for a flag."""
    return get_random_string(ID_LENGTH, "23456789ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz")


def new_code(length: int) -> str:
    return get_random_string(length, "23456789ABCDEFGHJKMNPQRSTUVWXYZ")
