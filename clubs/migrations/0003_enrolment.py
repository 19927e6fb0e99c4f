from typing import Any

import django.db.models.deletion
from django.db import migrations, models

from infra import clock


def record_earlier_lists(apps: Any, schema_editor: Any) -> None:
    """A pupil's first membership is from their class list, if it began on the day their account was made."""
    for link in apps.get_model("accounts", "LoginLink").objects.all():
        first = (
            apps.get_model("clubs", "Membership").objects.filter(player=link.player_id).order_by("pk").first()
        )
        if first and first.joined_on <= clock.day_of(link.created_at):
            apps.get_model("clubs", "Enrolment").objects.create(club_id=first.club_id, link=link)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0008_hide_class_sheet_names"),
        ("clubs", "0002_recount"),
    ]

    operations = [
        migrations.CreateModel(
            name="Enrolment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "club",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="enrolments",
                        to="clubs.club",
                    ),
                ),
                (
                    "link",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="enrolments",
                        to="accounts.loginlink",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("club", "link"), name="one_enrolment_a_club")
                ],
            },
        ),
        migrations.RunPython(record_earlier_lists, migrations.RunPython.noop),
    ]
