from django.apps import AppConfig


class StorageConfig(AppConfig):
    name = "playground.storage"
