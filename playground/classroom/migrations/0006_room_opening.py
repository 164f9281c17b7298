from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("classroom", "0005_plain_names")]

    operations = [
        migrations.AddField(model_name="room", name="opening", field=models.JSONField(null=True)),
    ]
