"""Makes the hash that a player gets before a game, and the proof of it that they get once it is unsealed."""

import hashlib

import msgspec

from games.engine import Position
from games.models import Deal


class WholeColumn(msgspec.Struct):
    down: list[str]
    up: list[str]


class WholePosition(msgspec.Struct):
    """Every card of a deal: each column from the bottom up, and the stock in dealing order."""

    mode: str
    columns: list[WholeColumn]
    stock: list[str]


class Proof(msgspec.Struct):
    """The cards and salt that the commitment hashes. `line` wins the deal, and is null for a player's own."""

    position: WholePosition
    salt: str
    line: list[str] | None


def commitment_to(position: Position, salt: str) -> str:
    return hashlib.sha256(f"{salt}:{' '.join(position.cards())}".encode()).hexdigest()


def proof_of(deal: Deal) -> Proof:
    deal.check_unsealed()
    return Proof(msgspec.convert(deal.position, WholePosition), deal.salt, deal.line)
