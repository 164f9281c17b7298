from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("classroom", "0006_room_opening")]

    operations = [
        migrations.AddField(
            model_name="room",
            name="identifier_heading",
            field=models.CharField(blank=True, default="", max_length=60),
        ),
        migrations.AddField(
            model_name="student",
            name="identifier",
            field=models.CharField(blank=True, default="", max_length=254),
        ),
    ]
