"""A class list with IDs, and the gradebook's files."""

import csv
import html
import io
import re


def add_class(host, rows, heading="SIS User ID"):
    """`rows` are names with their IDs."""
    names, identifiers = zip(*rows, strict=True)
    fields = {"names": "\n".join(names), "identifier": identifiers, "heading": heading, "add": ""}
    return host.visitor.post(host.path + "roster", fields)


def identifiers_of(host):
    """By name, as the host's page has them."""
    page = host.visitor.get(host.path + "ids").text
    found = re.findall(r'<bdi>([^<]*)</bdi>[^\n]*</label>\s*<input [^>]* value="([^"]*)"', page)
    return {html.unescape(name): html.unescape(value) for name, value in found}


def marks_file(host, name):
    answer = host.visitor.get(f"{host.path}gradebook/{name}")
    assert answer.status == 200, answer.text
    return list(csv.reader(io.StringIO(answer.body.decode("utf-8-sig"))))
