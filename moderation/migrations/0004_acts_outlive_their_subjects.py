import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0002_recount"),
        ("games", "0009_clock_reading"),
        ("moderation", "0003_cases_and_acts"),
        ("races", "0008_challenge_link_maker"),
        ("tournaments", "0003_bots"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="act",
            name="after",
            field=models.JSONField(default=dict, help_text="The same names, as it left them."),
        ),
        migrations.AddField(
            model_name="act",
            name="race",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="races.race"
            ),
        ),
        migrations.AlterField(
            model_name="act",
            name="before",
            field=models.JSONField(default=dict, help_text="The names that it changed, as they were."),
        ),
        migrations.AlterField(
            model_name="act",
            name="club",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="clubs.club"
            ),
        ),
        migrations.AlterField(
            model_name="act",
            name="game",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="games.game"
            ),
        ),
        migrations.AlterField(
            model_name="act",
            name="kind",
            field=models.CharField(
                choices=[
                    ("dismiss", "Dismiss"),
                    ("void", "Void the result"),
                    ("void_race", "Void the race"),
                    ("refund", "Ban and refund"),
                    ("ban", "Ban"),
                    ("reset_handle", "Reset the handle"),
                    ("reset_display_name", "Clear the display name"),
                    ("reset_club", "Reset the club's name"),
                    ("reset_tournament", "Reset its name and unlist it"),
                ],
                max_length=18,
            ),
        ),
        migrations.AlterField(
            model_name="act",
            name="player",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AlterField(
            model_name="act",
            name="tournament",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="tournaments.tournament",
            ),
        ),
    ]
