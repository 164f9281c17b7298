import django.db.models.deletion
from django.db import migrations, models

import playground.common.ids


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("live", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Show",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=playground.common.ids.new_id,
                        max_length=32,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("rules_version", models.PositiveSmallIntegerField()),
                ("settings", models.JSONField()),
                ("seed", models.CharField(max_length=64)),
                ("bots", models.JSONField()),
                ("created", models.DateTimeField(auto_now_add=True)),
                ("paused", models.BooleanField(default=False)),
                ("pace", models.FloatField()),
                ("restarts", models.BooleanField(default=True)),
                ("round", models.PositiveIntegerField(default=0)),
                ("lanes", models.JSONField(default=list)),
                (
                    "host",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="shows",
                        to="live.visitor",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="MoveChunk",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("lane", models.PositiveSmallIntegerField()),
                ("round", models.PositiveIntegerField()),
                ("after", models.PositiveIntegerField()),
                ("moves", models.TextField()),
                (
                    "show",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="chunks",
                        to="twenty48.show",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("show", "lane", "round", "after"), name="one_log_per_lane"
                    )
                ],
            },
        ),
    ]
