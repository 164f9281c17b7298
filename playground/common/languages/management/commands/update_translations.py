from typing import Any

from django.core.management.base import BaseCommand, CommandError

from playground.common.languages import catalogs
from playground.common.paths import pages_folder


class Command(BaseCommand):
    help = "Brings the .po files in step with the sources, and lists what is left to translate."
    requires_system_checks = []

    def handle(self, *arguments: Any, **options: Any) -> None:
        root, count = pages_folder(), 0
        if not (root / "games").is_dir():
            raise CommandError("Translations are updated in a clone of the project.")
        for domain, messages in catalogs.extract(root).items():
            for path in catalogs.catalog_paths(domain):
                catalogs.update(path, messages)
                faults = list(catalogs.faults(catalogs.read(path), messages))
                count += len(faults)
                self.stdout.write(f"{path.relative_to(root)}: {len(messages)} messages")
                self.stdout.write("".join(f"  {fault}\n" for fault in faults), ending="")
        if count:
            raise CommandError(f"Translations to write or mend: {count}. See docs/languages.md.")
