from django.urls import path

from playground.ops import monitoring, views

urlpatterns = [
    path("readyz", monitoring.readiness),
    path("metrics", monitoring.metrics),
    path("legal/", views.notice, name="legal-notice"),
    path("privacy/", views.privacy, name="privacy"),
]
