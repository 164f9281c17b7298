import django.db.models.deletion
from django.db import migrations, models

import playground.classroom.models
import playground.common.ids


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("live", "0002_oversight"),
    ]

    operations = [
        migrations.CreateModel(
            name="Activity",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("title", models.CharField(max_length=60)),
                ("format", models.CharField(max_length=32)),
                ("game", models.CharField(max_length=32)),
                ("options", models.JSONField()),
                ("version", models.PositiveSmallIntegerField(default=1)),
                ("seed", models.CharField(max_length=64)),
                ("bars_advice", models.BooleanField()),
                (
                    "phase",
                    models.CharField(
                        choices=[
                            ("running", "Running"),
                            ("closing", "Closing"),
                            ("closed", "Closed"),
                        ],
                        default="running",
                        max_length=16,
                    ),
                ),
                ("progress", models.JSONField(default=dict)),
                ("started", models.DateTimeField(auto_now_add=True)),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Entrant",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("agent", models.CharField(blank=True, max_length=64)),
                ("team", models.CharField(blank=True, max_length=40)),
                ("voided", models.BooleanField(default=False)),
                ("answers", models.JSONField(default=dict)),
                (
                    "activity",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entrants",
                        to="classroom.activity",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Bout",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("round", models.PositiveSmallIntegerField(default=0)),
                ("programs", models.JSONField(default=list)),
                ("tallies", models.JSONField(default=dict)),
                ("result", models.JSONField(null=True)),
                ("voided", models.BooleanField(default=False)),
                (
                    "activity",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="bouts",
                        to="classroom.activity",
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="live.game",
                    ),
                ),
                (
                    "first",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="classroom.entrant",
                    ),
                ),
                (
                    "second",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="classroom.entrant",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Room",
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
                (
                    "code",
                    models.CharField(
                        default=playground.classroom.models.new_room_code, max_length=8, unique=True
                    ),
                ),
                (
                    "host_token",
                    models.CharField(
                        default=playground.classroom.models.new_token, max_length=32, unique=True
                    ),
                ),
                ("title", models.CharField(blank=True, max_length=60)),
                ("created", models.DateTimeField(auto_now_add=True)),
                ("locked", models.BooleanField(default=False)),
                ("paused", models.BooleanField(default=False)),
                ("generates_names", models.BooleanField(default=False)),
                ("command_keys", models.JSONField(default=list)),
                ("hosts", models.ManyToManyField(related_name="hosted_rooms", to="live.visitor")),
                (
                    "staged",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="classroom.activity",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Position",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=32)),
                ("text", models.TextField()),
                (
                    "room",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="positions",
                        to="classroom.room",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Plan",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("title", models.CharField(max_length=60)),
                ("format", models.CharField(max_length=32)),
                ("game", models.CharField(max_length=32)),
                ("fields", models.JSONField()),
                ("version", models.PositiveSmallIntegerField(default=1)),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="live.visitor",
                    ),
                ),
                (
                    "room",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="plans",
                        to="classroom.room",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.AddField(
            model_name="activity",
            name="room",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="activities",
                to="classroom.room",
            ),
        ),
        migrations.CreateModel(
            name="Student",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=40)),
                (
                    "standing",
                    models.CharField(
                        choices=[
                            ("listed", "Listed"),
                            ("freed", "Freed"),
                            ("waiting", "Waiting"),
                            ("seated", "Seated"),
                            ("removed", "Removed"),
                            ("banned", "Banned"),
                        ],
                        max_length=16,
                    ),
                ),
                ("on_roster", models.BooleanField(default=False)),
                (
                    "code",
                    models.CharField(
                        default=playground.classroom.models.new_personal_code, max_length=16
                    ),
                ),
                (
                    "bot_token",
                    models.CharField(
                        default=playground.classroom.models.new_token, max_length=32, unique=True
                    ),
                ),
                (
                    "room",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="students",
                        to="classroom.room",
                    ),
                ),
                (
                    "visitor",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="class_seats",
                        to="live.visitor",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.AddField(
            model_name="entrant",
            name="student",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="entries",
                to="classroom.student",
            ),
        ),
        migrations.AddConstraint(
            model_name="student",
            constraint=models.UniqueConstraint(fields=("room", "visitor"), name="one_seat_each"),
        ),
        migrations.AddConstraint(
            model_name="entrant",
            constraint=models.UniqueConstraint(fields=("activity", "student"), name="one_attempt"),
        ),
    ]
