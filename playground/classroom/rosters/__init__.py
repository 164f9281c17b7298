"""Reads the names from a class list, without Django.

A file becomes sheets (`files`), and a sheet becomes tables (`tables`). Of one table, `columns`
finds those with names, `students` decides about each row, `people` finds who recurs,
`identifiers` finds the columns of IDs, and `reading` applies the teacher's choices and says what is
in doubt.
"""
