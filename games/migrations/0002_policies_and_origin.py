from django.db import migrations, models

ORIGINS = [("pool", "Pool"), ("player", "Player")]


def mark_players_deals(apps, schema_editor):  # type: ignore[no-untyped-def]
    apps.get_model("games", "Deal").objects.filter(line__isnull=True).update(origin="player")


class Migration(migrations.Migration):
    dependencies = [("games", "0001_initial")]

    operations = [
        migrations.AlterField("game", "room", models.CharField(blank=True, db_column="room", max_length=16)),
        migrations.RenameField("game", "room", "competition"),
        migrations.AlterField("game", "kind", models.CharField(default="practice", max_length=16)),
        migrations.AddField(
            "deal", "origin", models.CharField(choices=ORIGINS, db_default="pool", max_length=8)
        ),
        migrations.RunPython(mark_players_deals, migrations.RunPython.noop),
    ]
