from accounts.models import Player
from moderation.models import Message


def send_message(player_id: int | None, kind: Message.Kind, **details: object) -> None:
    if player_id:
        Message.objects.create(player_id=player_id, kind=kind, details=details)


def mark_read(player: Player, up_to: int) -> None:
    player.messages.filter(pk__lte=up_to).delete()
