from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("races", "0003_club_rooms")]

    operations = [
        migrations.AddField(
            "seat", "level", models.PositiveSmallIntegerField(help_text="Of a bot.", null=True)
        )
    ]
