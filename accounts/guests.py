"""Players who have not signed up."""

import secrets

from accounts.models import Player
from infra.rate_limits import RateLimit

NEW_GUESTS = RateLimit("new guests from your address", "300/hour")


def create_guest(client: str) -> Player:
    NEW_GUESTS.spend(client)
    name = "Guest-" + "".join(secrets.choice("23456789ABCDEFGHJKMNPQRSTUVWXYZ") for _ in range(8))
    return Player.objects.create_user(name, kind=Player.Kind.GUEST)
