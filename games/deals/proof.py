"""The commitment to a deal's cards, and the proof that opens it once the deal is unsealed."""

import hashlib

import msgspec

from games.engine import Position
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


def commitment_to(position: Position, salt: str) -> str:
    return hashlib.sha256(f"{salt}:{' '.join(position.cards())}".encode()).hexdigest()


def proof_of(deal: Deal) -> Proof:
    deal.check_unsealed()
    return Proof(msgspec.convert(deal.position, WholePosition), deal.salt, deal.line)
