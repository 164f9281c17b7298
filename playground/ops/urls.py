from django.urls import path

from playground.ops import legal, monitoring

urlpatterns = [
    path("readyz", monitoring.readiness),
    path("metrics", monitoring.metrics),
    path("legal/", legal.notice, name="legal-notice"),
    path("privacy/", legal.privacy, name="privacy"),
]
