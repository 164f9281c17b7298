from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("lab", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="run",
            name="writer",
            field=models.CharField(blank=True, default="", max_length=64),
        ),
    ]
