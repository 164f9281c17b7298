from django.urls import path

from playground.languages import views

urlpatterns = [
    path("jsi18n.js", views.catalog, name="javascript-catalog"),
    path("language/<slug:language>/", views.switch, name="language"),
]
