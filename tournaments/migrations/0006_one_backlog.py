from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0005_record_past_cuts"), ("workflows", "0001_one_backlog")]

    operations = [migrations.DeleteModel("Rescoring")]
