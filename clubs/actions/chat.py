"""Connects a club to its chat, for an admin."""

from datetime import timedelta

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.models import Player
from clubs.actions.managing import lock_as
from clubs.models import Role
from infra.ids import new_id
from infra.problems import Problem
from infra.rate_limits import RateLimit
from notifications import webhooks
from notifications.kinds import Words
from notifications.models import Webhook

CHAT_CHANGES = RateLimit(gettext_noop("changes and tests of a chat"), "60/hour")
TEST_GOOD_FOR = timedelta(minutes=5)


def connect_chat(club_id: str, admin: Player, url: str, format: str = "") -> None:
    CHAT_CHANGES.spend(admin.pk)
    webhooks.check_webhook_url(url)
    with transaction.atomic():
        lock_as(Role.ADMIN, club_id, admin)
        webhooks.save_webhook(club_id, url, format)


@transaction.atomic
def disconnect_chat(club_id: str, admin: Player) -> None:
    lock_as(Role.ADMIN, club_id, admin)
    webhooks.delete_webhook(club_id)


@transaction.atomic
def send_test(club_id: str, admin: Player) -> None:
    club = lock_as(Role.ADMIN, club_id, admin).club
    if not Webhook.objects.filter(pk=club_id).exists():
        raise Problem("not_found", _("This club has no chat yet. Save its address first."), status=404)
    CHAT_CHANGES.spend(admin.pk)

    def write() -> Words:
        text = _("This is a test. %(club)s will post its podiums, tournaments and champions here.")
        return Words(text % {"club": club.name}, club.get_absolute_url(), good_for=TEST_GOOD_FOR)

    webhooks.post_to_chat(club_id, webhooks.TEST, new_id(), write)
