"""Who owns what. SQLite has one server process, and leaves this table empty."""

from django.db import models


class Ownership(models.Model):
    """The stored side of a lease. Its times are the database's, so no two clocks are compared."""

    domain = models.CharField(primary_key=True, max_length=64)
    node = models.CharField(max_length=32)
    address = models.CharField(max_length=64, default="")
    # Being unique makes it a key to PostgreSQL: a takeover waits for the writes that have
    # checked it, and a renewal does not.
    token = models.CharField(max_length=32, unique=True)
    expires = models.DateTimeField()

    def __str__(self) -> str:
        return self.domain
