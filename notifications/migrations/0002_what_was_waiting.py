"""Puts in the inbox what the home page used to list: messages, requests to join, and answers to challenges."""

from datetime import timedelta
from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.models import F, Q

from infra import clock


def fill_inboxes(apps: Apps, schema_editor: object) -> None:
    Notification = apps.get_model("notifications", "Notification")
    now = clock.now()
    messages = apps.get_model("moderation", "Message").objects.values_list("player", "pk", "at")
    admins = apps.get_model("clubs", "Membership").objects.filter(left_on=None).exclude(role="member")
    requests = admins.filter(club__applications__isnull=False).values_list("player", "club")
    unseen = Q(challenge_link__seen_at=None) | Q(ended_at__gt=F("challenge_link__seen_at"))
    answers = apps.get_model("races", "Race").objects.filter(
        unseen, challenge_link__isnull=False, ended_at__gt=now - timedelta(days=7)
    )
    waiting: dict[str, Any] = {
        "moderator_message": messages,
        "club_request": [(player, club, now) for player, club in requests],
        "challenge_answer": answers.order_by("-ended_at").values_list(
            "challenge_link__game__player", "challenge_link", "ended_at"
        ),
    }
    Notification.objects.bulk_create(
        (
            Notification(player_id=player, kind=kind, subject=str(subject), created_at=at)
            for kind, rows in waiting.items()
            for player, subject, at in rows
        ),
        ignore_conflicts=True,
    )


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0001_initial"),
        ("moderation", "0003_cases_and_acts"),
        ("notifications", "0001_initial"),
        ("races", "0011_named_lock"),
    ]

    operations = [migrations.RunPython(fill_inboxes, migrations.RunPython.noop)]
