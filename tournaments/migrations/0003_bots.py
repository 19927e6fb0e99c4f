from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0002_club"),
    ]

    operations = [
        migrations.AddField(
            model_name="tournament",
            name="bots",
            field=models.BooleanField(db_default=False, default=False, help_text="Declared bots may join."),
        ),
    ]
