"""Visitors, and teachers' host keys. `app_label` names the app whose migrations make each table."""

from django.db import models

MAX_TEACHER_NAME = 80


class Visitor(models.Model):
    id = models.CharField(primary_key=True, max_length=32)
    recovery_code = models.CharField(max_length=16, unique=True)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        app_label = "live"

    def __str__(self) -> str:
        return self.id


class HostKey(models.Model):
    name = models.CharField(max_length=MAX_TEACHER_NAME, unique=True)
    digest = models.CharField(max_length=64, unique=True)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        app_label = "ops"
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name
