from typing import Any

import django.utils.timezone
from django.db import migrations, models

_NUMBERED: dict[str, Any] = {
    "auto_created": True,
    "primary_key": True,
    "serialize": False,
    "verbose_name": "ID",
}
_ADDED: "dict[str, models.Field[Any, Any]]" = {
    "kind": models.CharField(max_length=16, default=""),
    "cube_error": models.CharField(max_length=16, default=""),
    "best": models.CharField(max_length=100, default=""),
    "away": models.PositiveSmallIntegerField(default=0),
    "their_away": models.PositiveSmallIntegerField(default=0),
    "crawford": models.BooleanField(default=False),
}


class Migration(migrations.Migration):
    dependencies = [("coach", "0003_merge_parts"), ("live", "0004_stored_endings")]

    operations = [
        migrations.RenameModel("Blunder", "Mistake"),
        migrations.AlterField(
            "mistake",
            "review",
            models.ForeignKey("coach.review", models.CASCADE, related_name="mistakes"),
        ),
        migrations.RemoveField("mistake", "on_cube"),
        *(
            migrations.AddField("mistake", name, field, preserve_default=False)
            for name, field in _ADDED.items()
        ),
        migrations.AddIndex(
            "review",
            models.Index(
                fields=["owner", "part_of", "seat", "practice", "played", "id"],
                name="counted_reviews",
            ),
        ),
        migrations.CreateModel(
            "KindTally",
            [
                ("id", models.BigAutoField(**_NUMBERED)),
                (
                    "review",
                    models.ForeignKey("coach.review", models.CASCADE, related_name="tallies"),
                ),
                ("seat", models.PositiveSmallIntegerField()),
                ("kind", models.CharField(max_length=16)),
                ("decisions", models.PositiveIntegerField()),
                ("lost", models.FloatField()),
            ],
        ),
        migrations.CreateModel(
            "SavedPosition",
            [
                ("id", models.BigAutoField(**_NUMBERED)),
                (
                    "owner",
                    models.ForeignKey(
                        "live.visitor",
                        models.CASCADE,
                        related_name="saved_positions",
                        db_index=False,
                    ),
                ),
                ("position", models.CharField(max_length=80)),
                ("cubeless", models.BooleanField(default=False)),
                ("kind", models.CharField(max_length=16)),
                ("streak", models.PositiveSmallIntegerField(default=0)),
                ("due", models.DateTimeField(default=django.utils.timezone.now)),
                ("note", models.TextField()),
                ("has_choice", models.BooleanField()),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("owner", "position", "cubeless"), name="saved_once"
                    )
                ]
            },
        ),
    ]
