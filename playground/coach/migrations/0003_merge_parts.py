"""Sites have recorded this name. Parts are merged in 0005, which has the tables for it."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("coach", "0002_attempts_and_parts")]
