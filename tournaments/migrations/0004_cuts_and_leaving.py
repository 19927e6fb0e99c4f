from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0002_recount"),
        ("tournaments", "0003_bots"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="tournament",
            name="one_upcoming_in_a_series",
        ),
        migrations.AddField(
            model_name="entrant",
            name="leaving_order",
            field=models.PositiveSmallIntegerField(
                help_text="For a player who left a knockout: 1 for the first to leave it, and so on.",
                null=True,
            ),
        ),
        migrations.AddField(
            model_name="entrant",
            name="left_after_rounds",
            field=models.PositiveSmallIntegerField(
                help_text="For a player who left a knockout: how many rounds had ended.", null=True
            ),
        ),
        migrations.AddField(
            model_name="round",
            name="cut_key",
            field=models.BigIntegerField(
                help_text="In a knockout: the worst result that goes on. It is fixed as the round ends.",
                null=True,
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="cancel_reason",
            field=models.CharField(
                blank=True,
                choices=[
                    ("organiser", "Organiser"),
                    ("staff", "Staff"),
                    ("club_closed", "Club Closed"),
                    ("never_started", "Never Started"),
                    ("too_few_players", "Too Few Players"),
                    ("nobody_played", "Nobody Played"),
                ],
                db_default="",
                default="",
                max_length=16,
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="planned_at",
            field=models.DateTimeField(
                help_text="For a repeat that was started early: the starting time that it had.", null=True
            ),
        ),
        migrations.AddConstraint(
            model_name="tournament",
            constraint=models.UniqueConstraint(
                condition=models.Q(("began_at", None), ("ended_at", None), ("planned_at", None)),
                fields=("series",),
                name="one_upcoming_in_a_series",
            ),
        ),
    ]
