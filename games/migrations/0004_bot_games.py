from django.db import migrations, models

HELP = "In the pool only: each level's game. Null until the worker has played the deal."


class Migration(migrations.Migration):
    dependencies = [("games", "0003_uptime")]

    operations = [migrations.AddField("deal", "bot_games", models.JSONField(help_text=HELP, null=True))]
