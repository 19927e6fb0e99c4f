from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("races", "0009_rating_of_a_change"), ("workflows", "0001_one_backlog")]

    operations = [
        migrations.AlterField(
            "ratingchange",
            "rating",
            models.ForeignKey("races.rating", models.CASCADE, related_name="changes", db_index=False),
        ),
        migrations.AddIndex("ratingchange", models.Index(fields=["rating", "id"], name="rating_history")),
        migrations.DeleteModel("Rerating"),
    ]
