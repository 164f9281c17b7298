from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("twenty48", "0001_initial")]

    operations = [migrations.AddField("show", "command_keys", models.JSONField(default=list))]
