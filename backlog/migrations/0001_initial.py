from django.db import migrations, models

import infra.clock


class Migration(migrations.Migration):
    initial = True

    operations = [
        migrations.CreateModel(
            name="Task",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("chore", models.CharField(max_length=24, help_text="A name in `settings.CHORES`.")),
                (
                    "subject",
                    models.CharField(
                        max_length=32, help_text="The id of what it is about, which may be gone."
                    ),
                ),
                (
                    "details",
                    models.JSONField(
                        default=dict, help_text="What the chore needs to know, such as how far it is."
                    ),
                ),
                ("asked_at", models.DateTimeField(default=infra.clock.now)),
                ("due_at", models.DateTimeField(null=True, help_text="Empty if it need not wait.")),
            ],
            options={"indexes": [models.Index(fields=["chore", "subject"], name="task_subject")]},
        ),
    ]
