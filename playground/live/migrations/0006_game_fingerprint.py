from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("live", "0005_game_room_id")]

    operations = [
        migrations.AddField(
            model_name="game",
            name="fingerprint",
            field=models.CharField(blank=True, db_default="", default="", max_length=64),
        ),
        migrations.AddField(
            model_name="game",
            name="digest",
            field=models.CharField(blank=True, db_default="", default="", max_length=16),
        ),
    ]
