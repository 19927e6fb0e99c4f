"""When players and tokens were last seen. At most one write a day, so that reads stay reads."""

from datetime import timedelta

from accounts.models import Player, Token
from infra import clock

PRECISION = timedelta(days=1)


def note_visit(player: Player) -> bool:
    """Whether it was the first for a day."""
    now = clock.now()
    if player.seen_at is None or now - player.seen_at < PRECISION:
        return False
    Player.objects.filter(pk=player.pk, seen_at__isnull=False).update(seen_at=now)
    return True


def note_use(token: Token) -> None:
    now = clock.now()
    if not token.used or now - token.used_at >= PRECISION:
        Token.objects.filter(pk=token.pk).update(used=True, used_at=now)
    note_visit(token.player)
