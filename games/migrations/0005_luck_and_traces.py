from django.conf import settings
from django.db import migrations, models

import infra.clock


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0004_bot_games"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Trace",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game_id", models.CharField(blank=True, max_length=16)),
                (
                    "seat_id",
                    models.BigIntegerField(default=0, help_text="Stands for the game until a race begins."),
                ),
                ("deal_id", models.BigIntegerField(null=True)),
                ("browser", models.CharField(blank=True, help_text="Empty for a program.", max_length=32)),
                ("address", models.CharField(max_length=32)),
                ("at", models.DateTimeField(db_index=True, default=infra.clock.now)),
                (
                    "compared",
                    models.BooleanField(default=False, help_text="With the other traces of its deal."),
                ),
            ],
        ),
        migrations.AddField(
            model_name="game",
            name="luck",
            field=models.FloatField(
                help_text="Of a ranked game, once the worker has measured it.", null=True
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(
                    ("ended_at__isnull", False), ("luck", None), models.Q(("kind", "practice"), _negated=True)
                ),
                fields=["ended_at"],
                name="game_unmeasured",
            ),
        ),
        migrations.AddIndex(
            model_name="trace",
            index=models.Index(fields=["deal_id", "browser"], name="trace_on_deal"),
        ),
        migrations.AddIndex(
            model_name="trace",
            index=models.Index(
                condition=models.Q(("compared", False)), fields=["id"], name="trace_uncompared"
            ),
        ),
        migrations.AddConstraint(
            model_name="trace",
            constraint=models.UniqueConstraint(fields=("game_id", "seat_id", "browser"), name="one_trace"),
        ),
    ]
