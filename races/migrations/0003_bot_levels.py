from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("races", "0002_consent_quiet_ending_and_rerating")]

    operations = [
        migrations.AddField(
            "seat", "level", models.PositiveSmallIntegerField(help_text="Of a bot.", null=True)
        )
    ]
