from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0005_declared_bots_and_cheats"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="preferences",
            field=models.JSONField(editable=False, help_text="Only those that were chosen.", null=True),
        ),
    ]
