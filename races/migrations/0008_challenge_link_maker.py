import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0007_shown"),
        ("races", "0007_race_difficulty"),
    ]

    operations = [
        migrations.AddField(
            model_name="challengelink",
            name="made_by_player",
            field=models.BooleanField(
                db_default=False,
                default=False,
                help_text="Only a link that the game's player made shows their display name.",
            ),
        ),
        migrations.AlterField(
            model_name="challengelink",
            name="game",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="challenge_links",
                to="games.game",
            ),
        ),
        migrations.AddConstraint(
            model_name="challengelink",
            constraint=models.UniqueConstraint(
                fields=("game", "made_by_player"), name="one_link_by_player_and_one_by_others"
            ),
        ),
    ]
