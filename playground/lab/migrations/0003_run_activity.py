import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("classroom", "0004_list_names_and_leavers"),
        ("lab", "0002_run_writer"),
    ]

    operations = [
        migrations.AddField(
            model_name="run",
            name="activity",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="classroom.activity",
            ),
        ),
        migrations.AddField(model_name="run", name="contest", field=models.JSONField(null=True)),
    ]
