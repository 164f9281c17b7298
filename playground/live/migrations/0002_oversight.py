from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("live", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="held",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="game",
            name="limits",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="game",
            name="overseer",
            field=models.CharField(blank=True, db_index=True, default="", max_length=32),
        ),
        migrations.AddField(
            model_name="game",
            name="sealed",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="seat",
            name="program",
            field=models.BooleanField(default=False),
        ),
    ]
