from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("moderation", "0005_complete_the_log")]

    operations = [
        migrations.AddField(
            "rival",
            "act",
            models.ForeignKey(
                "moderation.act", models.CASCADE, null=True, related_name="rivals", db_index=False
            ),
        ),
    ]
