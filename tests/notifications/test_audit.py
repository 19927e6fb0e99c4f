"""What `spiderette audit` finds in the inbox, in subscriptions and in webhooks."""

import pytest

from accounts.models import Player
from clubs.models import Club
from infra import clock
from notifications.models import Notification, PushKey, Subscription, Webhook
from notifications.push import site_key
from spiderette_site.audit import faults
from tests.clubs.scenes import club_of, people
from tests.duels.scenes import challenge

TAMPERING = {
    "is unknown": lambda: Notification.objects.update(kind="gone"),
    "still takes their pushes": lambda: Player.objects.filter(username="bob").update(
        kind=Player.Kind.DELETED
    ),
    "key is missing": lambda: PushKey.objects.all().delete(),
    "address is still stored": lambda: Club.objects.update(deleted_at=clock.now()),
}


@pytest.mark.django_db
@pytest.mark.parametrize("fault", TAMPERING)
def test_tampering_is_named(fault):
    ann, bob = people("ann", "bob")
    challenge(ann, bob)
    site_key()
    Subscription.objects.create(player=bob, session_key="key")
    Webhook.objects.create(club_id=club_of(ann).pk)
    assert list(faults()) == []
    TAMPERING[fault]()
    assert fault in "\n".join(faults())
