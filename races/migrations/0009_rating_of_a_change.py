from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("races", "0008_challenge_link_maker")]

    operations = [
        migrations.AddField(
            "ratingchange",
            "rating",
            models.ForeignKey(
                "races.rating", models.CASCADE, null=True, related_name="changes", db_index=False
            ),
        ),
        migrations.RemoveIndex("rating", "rating_order"),
        migrations.AddIndex(
            "rating",
            models.Index(
                fields=["mode", "-mu", "player", "races", "rivals", "raced_at"], name="rating_board"
            ),
        ),
    ]
