from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("clubs", "0003_enrolment"), ("workflows", "0001_one_backlog")]

    operations = [migrations.DeleteModel("Recount")]
