"""Renames models and fields. Their tables and columns stay as they are."""

from django.db import migrations, models

CASCADE = models.deletion.CASCADE


def bot_field(related_name: str) -> "models.ForeignKey[models.Model, models.Model]":
    return models.ForeignKey("bots.bot", CASCADE, related_name=related_name, db_column="desk_id")


class Migration(migrations.Migration):
    dependencies = [("bots", "0003_fill_lasting_scores")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.RenameModel("Desk", "Bot"),
                migrations.RenameModel("Run", "PracticeRun"),
                migrations.RenameModel("Trial", "PracticeGame"),
                migrations.AlterModelTable("Bot", "bots_desk"),
                migrations.AlterModelTable("PracticeRun", "bots_run"),
                migrations.AlterModelTable("PracticeGame", "bots_trial"),
                migrations.RemoveConstraint("Version", "one_per_number"),
                migrations.RenameField("Version", "desk", "bot"),
                migrations.RenameField("PracticeRun", "desk", "bot"),
                migrations.AlterField("Version", "bot", bot_field("versions")),
                migrations.AlterField("PracticeRun", "bot", bot_field("runs")),
                migrations.AddConstraint(
                    "Version",
                    models.UniqueConstraint(fields=["bot", "number"], name="one_per_number"),
                ),
                migrations.AlterField(
                    "Bot",
                    "student",
                    models.ForeignKey("classroom.student", CASCADE, null=True, related_name="bots"),
                ),
                migrations.AlterField(
                    "Bot",
                    "visitor",
                    models.ForeignKey("live.visitor", CASCADE, null=True, related_name="bots"),
                ),
                migrations.AlterField(
                    "PracticeGame",
                    "run",
                    models.ForeignKey("bots.practicerun", CASCADE, related_name="games"),
                ),
            ]
        )
    ]
