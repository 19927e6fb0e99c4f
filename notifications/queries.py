"""Reads a player's inbox."""

from collections.abc import Sequence

from accounts.models import Player
from notifications.kinds import all_kinds
from notifications.models import Notification
from notifications.schemas import SeenNotification


def seen_notifications(notes: Sequence[Notification], player: Player) -> list[SeenNotification]:
    """Words one player's notifications, with a query for each kind. Those that are hidden are left out."""
    kinds = all_kinds()
    subjects = {
        (name, str(subject.pk)): subject
        for name in {note.kind for note in notes}
        for subject in kinds[name]
        .subjects(player)
        .filter(pk__in=[n.subject for n in notes if n.kind == name])
    }
    seen = []
    for note in notes:
        note.player = player
        subject = subjects.get((note.kind, note.subject))
        if words := subject and kinds[note.kind].words(subject, note):
            is_read = note.read or words.settled
            seen.append(SeenNotification(note.pk, note.kind, words.text, words.url, note.created_at, is_read))
    return seen
