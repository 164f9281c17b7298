"""The lab's routes on a real server, without a browser."""

import urllib.parse

from tests.support.classroom import form_values


def submit_run(visitor, page, **changes):
    """Sends the form on a learner's page, or on a student's, with all else as it stands."""
    return visitor.post(page, form_values(visitor.get(page).text) | changes)


def start_run(visitor, page, **changes):
    """Gives the run's path."""
    answer = submit_run(visitor, page, **changes)
    assert answer.status == 200, answer.text
    return urllib.parse.urlsplit(answer.url).path
