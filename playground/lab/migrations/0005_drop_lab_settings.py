"""Apart from the copying, since PostgreSQL cannot alter a table with pending changes."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("lab", "0004_labs_as_activities")]

    operations = [
        migrations.RemoveField(model_name="roomlab", name=name)
        for name in ("learner", "is_open", "runs_each")
    ]
