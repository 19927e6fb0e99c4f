from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("clubs", "0004_one_backlog")]

    operations = [
        migrations.AlterModelTable("Bar", "clubs_bar"),
        migrations.RenameModel("Bar", "ClubBan"),
    ]
