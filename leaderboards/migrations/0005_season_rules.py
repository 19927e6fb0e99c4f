from calendar import monthrange
from typing import Any

from django.db import migrations, models


def move_modes_to_rules(apps: Any, schema_editor: object) -> None:
    """Gives each club a set of rules for each month in which its modes changed."""
    rules = apps.get_model("clubs", "SeasonRules")
    latest: dict[str, list[str]] = {}
    seasons = apps.get_model("leaderboards", "Season").objects.order_by("club", "month")
    for club_id, month, modes in list(seasons.values_list("club", "month", "modes")):
        if latest.get(club_id) != modes:
            latest[club_id] = modes
            rules.objects.create(
                club_id=club_id,
                since=month,
                first_day=month,
                last_day=month.replace(day=monthrange(month.year, month.month)[1]),
                length="month",
                modes=modes,
                weekdays=[1, 2, 3, 4, 5, 6, 7],
            )


class Migration(migrations.Migration):
    dependencies = [("leaderboards", "0004_one_backlog"), ("clubs", "0006_season_rules")]

    operations = [
        migrations.RunPython(move_modes_to_rules),
        migrations.RemoveConstraint("season", "one_season_a_month"),
        migrations.RemoveField("season", "modes"),
        migrations.RenameField("season", "month", "since"),
        migrations.AlterField(
            "season", "since", models.DateField(help_text="Identifies the season in the club's calendar.")
        ),
        migrations.AddField(
            "season",
            "daily_points",
            models.JSONField(
                default=dict,
                help_text="By player, if only their best days count. See `clubs.scoring.Totals`.",
            ),
        ),
        migrations.RenameModel("Season", "SeasonTotals"),
        migrations.AddConstraint(
            "seasontotals", models.UniqueConstraint(fields=["club", "since"], name="one_table_a_season")
        ),
    ]
