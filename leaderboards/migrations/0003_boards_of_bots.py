from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("leaderboards", "0002_clubs"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="board",
            name="one_board_a_name",
        ),
        migrations.AddField(
            model_name="board",
            name="bots",
            field=models.BooleanField(
                db_default=False, default=False, help_text="Of declared bots, not of people."
            ),
        ),
        migrations.AddConstraint(
            model_name="board",
            constraint=models.UniqueConstraint(
                fields=("kind", "mode", "start", "bots"), name="one_board_a_name"
            ),
        ),
    ]
