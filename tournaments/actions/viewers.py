from games.play.log import COMPETITIONS_TOPIC
from infra.realtime.notify import notify


def notify_viewers(*tournament_ids: str) -> None:
    """Tells the sockets that follow these tournaments to read them again."""
    notify(COMPETITIONS_TOPIC, *tournament_ids)
