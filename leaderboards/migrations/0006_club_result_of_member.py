from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0007_announced_until"),
        ("daily", "0001_initial"),
        ("leaderboards", "0005_season_rules"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="clubresult",
            index=models.Index(
                fields=["club", "player_id", "challenge", "key"], name="club_result_of_member"
            ),
        ),
    ]
