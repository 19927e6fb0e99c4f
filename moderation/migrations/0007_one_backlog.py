from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("moderation", "0006_act_of_a_rival"), ("workflows", "0001_one_backlog")]

    operations = [
        migrations.RemoveConstraint("rival", "one_rival_a_mode"),
        migrations.RemoveField("rival", "sweep"),
        migrations.DeleteModel("Sweep"),
        migrations.AlterField(
            "rival",
            "act",
            models.ForeignKey("moderation.act", models.CASCADE, related_name="rivals", db_index=False),
        ),
        migrations.AlterField(
            "rival", "mu", models.FloatField(help_text="What that change had come to before the refund.")
        ),
        migrations.AddConstraint(
            "rival", models.UniqueConstraint(fields=("act", "player", "mode"), name="one_rival_a_mode")
        ),
    ]
