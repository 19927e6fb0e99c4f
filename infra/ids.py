"""Random names: public ids, which cannot be guessed, and short codes for people to read out."""

from django.utils.crypto import get_random_string

from infra.pasted_links import unwrapped

ID_LENGTH = 16
CODE_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"


def new_id() -> str:
    """Returns an id of 93 random bits, with no look-alike letters and no dash that could pass for a flag."""
    return get_random_string(ID_LENGTH, "23456789ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz")


def new_code(length: int) -> str:
    return get_random_string(length, CODE_ALPHABET)


def code_in(text: str) -> str:
    """Reads a code in any case or width, with spaces or dashes, and after a label such as `Code:`."""
    return "".join(filter(str.isalnum, unwrapped(text).rpartition(":")[2])).upper()
