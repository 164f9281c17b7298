"""Renames in Python only. Every table and column keeps its name."""

from django.db import migrations, models

_STATUSES = ("listed", "freed", "waiting", "seated", "removed", "banned")


class Migration(migrations.Migration):
    dependencies = [
        ("classroom", "0004_list_names_and_leavers"),
        # These use the earlier names.
        ("lab", "0004_labs_as_activities"),
        ("live", "0004_stored_endings"),
    ]
    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.RenameModel("Bout", "Match"),
                migrations.AlterModelTable("match", "classroom_bout"),
                migrations.RenameField("activity", "bars_advice", "ranked"),
                migrations.RenameField("room", "detour", "pushed_page"),
                migrations.RenameField("room", "staged", "current"),
                migrations.RenameField("student", "standing", "status"),
                migrations.AlterField(
                    "activity", "ranked", models.BooleanField(db_column="bars_advice")
                ),
                migrations.AlterField(
                    "room", "pushed_page", models.JSONField(null=True, db_column="detour")
                ),
                migrations.AlterField(
                    "room",
                    "current",
                    models.OneToOneField(
                        "classroom.activity",
                        models.SET_NULL,
                        null=True,
                        related_name="+",
                        db_column="staged_id",
                    ),
                ),
                migrations.AlterField(
                    "student",
                    "status",
                    models.CharField(
                        max_length=16,
                        db_column="standing",
                        choices=[(each, each.title()) for each in _STATUSES],
                    ),
                ),
                migrations.AlterField(
                    "match",
                    "activity",
                    models.ForeignKey("classroom.activity", models.CASCADE, related_name="matches"),
                ),
                migrations.AlterField(
                    "entrant",
                    "student",
                    models.ForeignKey(
                        "classroom.student", models.CASCADE, null=True, related_name="entrants"
                    ),
                ),
            ]
        )
    ]
