from django.db import migrations, models

_ROOM_ID = models.CharField(
    blank=True, db_column="overseer", db_index=True, default="", max_length=32
)


class Migration(migrations.Migration):
    dependencies = [("live", "0004_stored_endings"), ("pacman", "0002_high_scores")]

    # The column keeps its name, so that no table is rewritten.
    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.RenameField("game", "overseer", "room_id"),
                migrations.AlterField("game", "room_id", _ROOM_ID),
            ]
        )
    ]
