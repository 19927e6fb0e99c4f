from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0005_luck_and_traces"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="paused_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AlterField(
            model_name="game",
            name="starts_at",
            field=models.DateTimeField(help_text="When the cards are first shown. A pause moves it on."),
        ),
    ]
