"""Recounts the stored reviews, finds their kinds, and makes a match and its parts count once."""

import json
import zlib
from typing import Any

from django.db import migrations

from agents.backgammon.review.recount import recounted
from playground.coach.indexing import index_report
from playground.coach.merging import merge_parts


def update_reviews(apps: Any, _schema_editor: Any) -> None:
    reviews = apps.get_model("coach", "Review").objects.defer("source")
    finished = reviews.filter(ratings__isnull=False)
    for review_id in list(finished.values_list("id", flat=True)):
        review = reviews.get(id=review_id)
        report = recounted(json.loads(zlib.decompress(review.report)))
        review.report, review.ratings = (
            zlib.compress(json.dumps(report).encode()),
            report["ratings"],
        )
        review.save(update_fields=["report", "ratings"])
        index_report(review, report)
    for review_id in list(finished.filter(trace="").values_list("id", flat=True)):
        merge_parts(reviews.get(id=review_id))


class Migration(migrations.Migration):
    dependencies = [("coach", "0004_kinds_and_saved_positions")]

    operations = [migrations.RunPython(update_reviews, migrations.RunPython.noop, elidable=True)]
