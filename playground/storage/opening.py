"""For commands that use the site's database without serving it."""

import os


def open_site() -> None:
    """Sets Django up and migrates, unless this process has done so. Raises InputError."""
    import django
    from django.apps import apps

    if not apps.ready:
        os.environ["DJANGO_SETTINGS_MODULE"] = "playground.server.settings"
        django.setup()

        from playground.storage.startup import migrate_database

        migrate_database()
