from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0007_shown")]

    operations = [
        migrations.AddField(model_name="game", name="connected_since", field=models.DateTimeField(null=True)),
        migrations.AddField(model_name="game", name="connected_until", field=models.DateTimeField(null=True)),
    ]
