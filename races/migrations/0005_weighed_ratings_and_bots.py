from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("races", "0004_bot_levels"),
    ]

    operations = [
        migrations.AddField(
            model_name="race",
            name="bots",
            field=models.BooleanField(
                db_default=False, default=False, help_text="Declared bots may sit down."
            ),
        ),
        migrations.AddField(
            model_name="rating",
            name="raced_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="rating",
            name="rivals",
            field=models.PositiveSmallIntegerField(db_default=0, default=0, help_text="Different ones."),
        ),
        migrations.AddField(
            model_name="ratingchange",
            name="newcomer",
            field=models.BooleanField(null=True),
        ),
        migrations.AddField(
            model_name="ratingchange",
            name="repeats",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="ratingchange",
            name="rivals",
            field=models.PositiveSmallIntegerField(null=True),
        ),
    ]
