"""A deal in full, for once it is unsealed."""

import msgspec

from games.models import Deal


class WholeColumn(msgspec.Struct):
    down: list[str]
    up: list[str]


class WholePosition(msgspec.Struct):
    """Each pile from the bottom up, and the stock in dealing order."""

    mode: str
    columns: list[WholeColumn]
    stock: list[str]


class Proof(msgspec.Struct):
    """What the commitment was made from, and a line that wins; a player's own position has none."""

    position: WholePosition
    salt: str
    line: list[str] | None


def proof_of(deal: Deal) -> Proof:
    return Proof(msgspec.convert(deal.position, WholePosition), deal.salt, deal.line)
