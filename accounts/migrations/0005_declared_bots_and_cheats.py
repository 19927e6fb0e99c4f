from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0004_handles_invitations_and_login_links"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="cheated",
            field=models.BooleanField(
                db_default=False, default=False, editable=False, help_text="The ban is for cheating."
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="declared_bot",
            field=models.BooleanField(
                db_default=False,
                default=False,
                editable=False,
                help_text="Its owner has said that a program plays it.",
            ),
        ),
    ]
