from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0008_connection"),
    ]

    operations = [
        migrations.CreateModel(
            name="ClockReading",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField()),
                (
                    "boot",
                    models.CharField(
                        blank=True, help_text="Names one run of one machine, on Linux.", max_length=36
                    ),
                ),
                ("steady_seconds", models.FloatField(help_text="What that machine's steady clock read.")),
            ],
        ),
    ]
