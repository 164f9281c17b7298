"""Nobody noted when the rooms and visitors stored so far were last here, so they count from now."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.utils import timezone


def start_the_clocks(apps: Apps, _editor: BaseDatabaseSchemaEditor) -> None:
    now = timezone.now()
    for stored, noted in [("classroom.Room", "ops.RoomUse"), ("live.Visitor", "ops.VisitorUse")]:
        use, ids = apps.get_model(noted), apps.get_model(stored).objects.values_list("id")
        use.objects.bulk_create([use(of_id=each, at=now) for (each,) in ids], batch_size=400)


class Migration(migrations.Migration):
    dependencies = [("ops", "0001_initial")]

    operations = [migrations.RunPython(start_the_clocks, migrations.RunPython.noop)]
