from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("twenty48", "0002_show_command_keys")]
    operations = [
        migrations.AddField("show", "thinking", models.CharField(default="2ms", max_length=16)),
        migrations.AddField("show", "by_hand", models.BooleanField(default=False)),
    ]
