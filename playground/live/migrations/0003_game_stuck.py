from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("live", "0002_oversight")]
    operations = [migrations.AddField("game", "stuck", models.BooleanField(default=False))]
