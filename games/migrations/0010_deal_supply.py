from django.db import migrations, models

import infra.clock


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0009_clock_reading"),
    ]

    operations = [
        migrations.CreateModel(
            name="DealRequest",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("requester", models.CharField(max_length=40)),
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
                ("stock", models.CharField(max_length=16)),
                ("priority", models.PositiveSmallIntegerField()),
                (
                    "taken",
                    models.PositiveIntegerField(help_text="How many deals the requester has had lately."),
                ),
                ("at", models.DateTimeField(default=infra.clock.now)),
            ],
        ),
        migrations.RemoveIndex(
            model_name="deal",
            name="deal_unshortened",
        ),
        migrations.AddField(
            model_name="deal",
            name="stock",
            field=models.CharField(
                blank=True,
                db_default="",
                help_text="The stock that was asked for, once it is claimed.",
                max_length=16,
            ),
        ),
        migrations.AddIndex(
            model_name="deal",
            index=models.Index(
                condition=models.Q(("claimed_at__isnull", False), ("shortened", False)),
                fields=["claimed_at"],
                name="deal_par_open",
            ),
        ),
        migrations.AddIndex(
            model_name="deal",
            index=models.Index(
                condition=models.Q(("claimed_at__isnull", False)),
                fields=["claimed_at", "mode", "stock"],
                name="deal_demand",
            ),
        ),
        migrations.AddIndex(
            model_name="deal",
            index=models.Index(
                condition=models.Q(("claimed_at__isnull", False)),
                fields=["mode", "difficulty", "id"],
                name="deal_by_grade",
            ),
        ),
        migrations.AddConstraint(
            model_name="dealrequest",
            constraint=models.UniqueConstraint(fields=("requester", "mode"), name="one_deal_request"),
        ),
    ]
