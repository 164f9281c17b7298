"""Files in the database, for processes that share no disk. With SQLite these tables stay empty."""

from django.db import models
from django.utils import timezone


class StoredFile(models.Model):
    """Never changed: new content is a new row, so a reader cannot mix the pieces of two."""

    name = models.CharField(max_length=255, unique=True)
    size = models.PositiveBigIntegerField()
    digest = models.CharField(max_length=64)  # SHA-256
    used = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name


class Piece(models.Model):
    file = models.ForeignKey(StoredFile, models.CASCADE, related_name="pieces", db_index=False)
    number = models.PositiveIntegerField()
    packed = models.BinaryField()  # by zlib

    class Meta:
        constraints = [models.UniqueConstraint(fields=["file", "number"], name="one_piece_each")]

    def __str__(self) -> str:
        return f"piece {self.number} of file {self.file_id}"
