from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("races", "0010_one_backlog")]

    operations = [
        migrations.AlterModelTable("Turnstile", "races_turnstile"),
        migrations.RenameModel("Turnstile", "NamedLock"),
    ]
