from django.db import migrations, models


def mend_deadlines(apps, schema_editor):  # type: ignore[no-untyped-def]
    """Release 1.0 could set a ghost race's closing clock after accepting later moves. Results stay."""
    games = apps.get_model("games", "Game").objects.filter(seat__race__kind__in=["ghost", "bot", "challenge"])
    games.filter(ended_at__gt=models.F("deadline")).update(deadline=models.F("ended_at"))


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0002_policies_and_origin"),
        ("races", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Rerating",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "mode",
                    models.CharField(
                        choices=[
                            ("spiderette-1", "Spiderette, 1 suit"),
                            ("spiderette-2", "Spiderette, 2 suits"),
                            ("spiderette-4", "Spiderette, 4 suits"),
                            ("spider-1", "Spider, 1 suit"),
                            ("spider-2", "Spider, 2 suits"),
                            ("spider-4", "Spider, 4 suits"),
                        ],
                        max_length=16,
                    ),
                ),
                ("next_change", models.BigIntegerField(help_text="The id at which the pass goes on.")),
                (
                    "corrected",
                    models.JSONField(
                        default=dict, help_text="By player: the mu and sigma that it has reached."
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="race",
            name="still_here_at",
            field=models.DateTimeField(help_text="When a player last put off the quiet ending.", null=True),
        ),
        migrations.AddField(
            model_name="seat",
            name="accepted",
            field=models.BooleanField(
                db_default=True, help_text="The player has agreed to the present terms."
            ),
        ),
        migrations.AlterField(
            model_name="seat",
            name="rated",
            field=models.BooleanField(default=False, help_text="Decided at the countdown."),
        ),
        migrations.RunPython(mend_deadlines, migrations.RunPython.noop),
    ]
