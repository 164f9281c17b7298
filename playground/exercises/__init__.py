"""Exercises that check a student's algorithm.

An exercise makes cases from a seed, a kit runs the student's code on them, and the judge compares
the answers. Only the pages load Django, and nothing here loads Numba.
"""
