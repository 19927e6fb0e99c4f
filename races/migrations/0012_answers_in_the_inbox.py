from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("notifications", "0002_what_was_waiting"), ("races", "0011_named_lock")]

    operations = [migrations.RemoveField(model_name="challengelink", name="seen_at")]
