import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0005_club_ban"),
    ]

    operations = [
        migrations.AddField(
            model_name="club",
            name="notice",
            field=models.CharField(blank=True, help_text="Pinned on the club's page.", max_length=200),
        ),
        migrations.CreateModel(
            name="SeasonRules",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("since", models.DateField()),
                ("first_day", models.DateField()),
                ("last_day", models.DateField()),
                (
                    "length",
                    models.CharField(
                        choices=[("week", "Week"), ("month", "Month"), ("dates", "Dates")], max_length=5
                    ),
                ),
                ("modes", models.JSONField()),
                ("weekdays", models.JSONField()),
                ("best", models.PositiveSmallIntegerField(null=True)),
                (
                    "club",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="season_rules",
                        to="clubs.club",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("club", "since"), name="one_set_of_rules_a_season")
                ],
            },
        ),
    ]
