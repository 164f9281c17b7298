import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("classroom", "0002_room_detour"),
    ]

    operations = [
        migrations.CreateModel(
            name="Result",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("language", models.CharField(max_length=16)),
                ("version", models.PositiveSmallIntegerField(default=1)),
                ("table", models.TextField()),
            ],
        ),
        migrations.RemoveConstraint(
            model_name="entrant",
            name="one_attempt",
        ),
        migrations.RenameField(
            model_name="student",
            old_name="on_roster",
            new_name="picked",
        ),
        migrations.AddField(
            model_name="activity",
            name="absent",
            field=models.ManyToManyField(related_name="absences", to="classroom.student"),
        ),
        migrations.AddField(
            model_name="entrant",
            name="is_second",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="entrant",
            name="left",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="room",
            name="host_active",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="student",
            name="claims",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="classroom.student",
            ),
        ),
        migrations.AddField(
            model_name="student",
            name="device_code",
            field=models.CharField(blank=True, default="", max_length=16),
        ),
        migrations.AddField(
            model_name="student",
            name="last_visitor",
            field=models.CharField(blank=True, db_index=True, default="", max_length=32),
        ),
        migrations.AddField(
            model_name="student",
            name="listed_name",
            field=models.CharField(blank=True, default="", max_length=40),
        ),
        migrations.AddConstraint(
            model_name="entrant",
            constraint=models.UniqueConstraint(
                condition=models.Q(("is_second", False)),
                fields=("activity", "student"),
                name="one_attempt",
            ),
        ),
        migrations.AddField(
            model_name="result",
            name="activity",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="results",
                to="classroom.activity",
            ),
        ),
        migrations.AddConstraint(
            model_name="result",
            constraint=models.UniqueConstraint(fields=("activity", "language"), name="one_result"),
        ),
    ]
