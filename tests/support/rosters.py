"""Class lists for tests."""

import io

import openpyxl

from playground.classroom.rosters.reading import Choices, read_roster


def reading(source, **choices):
    return read_roster(source.encode() if isinstance(source, str) else source, Choices(**choices))


def names_in(source, **choices):
    return reading(source, **choices).names


def workbook_of(sheets, opened=0):
    """`sheets` are the rows of each, by title."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.active = opened
    book.save(data := io.BytesIO())
    return data.getvalue()
