"""Declares the kinds of notification, and puts them in players' inboxes.

An app declares its kinds in its `news.py`, each as a function that words it:

    @kind("duel_turn", Topic.DUELS, Duel.objects.seen_by)
    def turn(duel: Duel, note: Notification) -> Words | None: ...

It then calls `turn.send([player_id], duel.pk)` in the transaction that made the news.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache
from typing import Any, NamedTuple, TypeAlias

from django.db.models import Q, QuerySet
from django.utils.module_loading import autodiscover_modules

from accounts.models import Player
from infra import clock
from notifications.models import Notification, NotificationQuerySet, Topic

REPEAT_AFTER = timedelta(hours=1)


class Words(NamedTuple):
    text: str
    url: str
    settled: bool = False
    """Nothing is left to do, so the item counts as read and is not pushed."""
    good_for: timedelta = timedelta(days=1)
    """How late a push or a post of it may still arrive."""


Subjects: TypeAlias = Callable[[Player], QuerySet[Any]]
Wording: TypeAlias = Callable[[Any, Notification], Words | None]


@dataclass(frozen=True)
class Kind:
    name: str
    topic: Topic
    subjects: Subjects
    """Returns what a player may be told about. An item whose subject is not among these is hidden."""
    words: Wording
    """Words an item in the active language, or returns None to hide it."""

    def about(self, subject: object) -> NotificationQuerySet:
        return Notification.objects.filter(kind=self.name, subject=str(subject))

    def send(
        self,
        player_ids: Iterable[int],
        subject: object,
        occasion: str = "",
        *,
        at: datetime | None = None,
        push_at: datetime | None = None,
        read: bool = False,
    ) -> None:
        """Tells those of the players who have not been told, now or else `at` a later moment."""
        told = self.about(subject).filter(occasion=occasion).values_list("player", flat=True)
        at = at or clock.now()
        shared = {"kind": self.name, "subject": str(subject), "occasion": occasion, "created_at": at}
        rows = [
            Notification(player_id=each, read=read, push_at=None if read else push_at or at, **shared)
            for each in sorted({*player_ids} - {*told})
        ]
        Notification.objects.bulk_create(rows, ignore_conflicts=True)

    def send_again(self, player_ids: Iterable[int], subject: object) -> None:
        """Tells the players afresh, except those who have an unread item about it from the last hour."""
        player_ids = list(player_ids)
        spent = Q(read=True) | Q(created_at__lt=clock.now() - REPEAT_AFTER)
        self.about(subject).filter(spent, player__in=player_ids).delete()
        self.send(player_ids, subject)


_kinds: dict[str, Kind] = {}


def kind(name: str, topic: Topic, subjects: Subjects) -> Callable[[Wording], Kind]:
    """Turns a function that words a notification into a `Kind`. Its name is stored, so never change it."""

    def declare(words: Wording) -> Kind:
        _kinds[name] = Kind(name, topic, subjects, words)
        return _kinds[name]

    return declare


@cache
def all_kinds() -> dict[str, Kind]:
    autodiscover_modules("news")
    return _kinds
