from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("races", "0006_count_rivals"),
    ]

    operations = [
        migrations.AddField(
            model_name="race",
            name="difficulty",
            field=models.CharField(
                blank=True, db_default="", default="", help_text="Empty for any.", max_length=8
            ),
        ),
    ]
