from typing import Any

import django.db.models.deletion
from django.db import migrations, models

from playground.play.pacman.models import league_of


def enter_stored_scores(apps: Any, schema_editor: Any) -> None:
    database, entry = schema_editor.connection.alias, apps.get_model("pacman", "HighScore")
    seats = (
        apps.get_model("live", "Seat")
        .objects.using(database)
        .filter(
            game__kind="pacman",
            game__status="finished",
            game__practice=False,
            game__overseer="",
            visitor__isnull=False,
            agent="",
            program=False,
        )
    )
    rows = seats.values_list(
        "game_id", "visitor_id", "game__settings", "game__scores", "game__updated"
    )
    entry.objects.using(database).bulk_create(
        [
            entry(
                game_id=game,
                player_id=player,
                league=league_of(settings),
                score=scores[0],
                reached=reached,
            )
            for game, player, settings, scores, reached in rows.iterator()
            if scores[0] > 0
        ],
        batch_size=500,
    )


class Migration(migrations.Migration):
    dependencies = [
        ("live", "0002_oversight"),
        ("pacman", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="HighScore",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="live.game",
                    ),
                ),
                ("league", models.CharField(max_length=32)),
                ("score", models.PositiveBigIntegerField()),
                ("reached", models.DateTimeField()),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="live.visitor",
                    ),
                ),
            ],
            options={
                "ordering": ["-score", "reached"],
                "indexes": [
                    models.Index(fields=["league", "-score", "reached"], name="best_of_all"),
                    models.Index(
                        fields=["player", "league", "-score", "reached"], name="best_of_each"
                    ),
                ],
            },
        ),
        migrations.RunPython(enter_stored_scores, migrations.RunPython.noop),
    ]
