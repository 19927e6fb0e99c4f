from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("leaderboards", "0003_boards_of_bots"), ("workflows", "0001_one_backlog")]

    operations = [
        migrations.RemoveIndex("board", "board_unpaid"),
        migrations.RemoveField("board", "unpaid_from"),
    ]
