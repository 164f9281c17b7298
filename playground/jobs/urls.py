from django.urls import path

from playground.jobs import views

app_name = "jobs"
urlpatterns = [
    path("<slug:job_id>/", views.status, name="status"),
    path("<slug:job_id>/cancel", views.cancel, name="cancel"),
]
