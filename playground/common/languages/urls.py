from django.urls import path

from playground.common.languages import views

urlpatterns = [
    path("jsi18n.js", views.catalog, name="javascript-catalog"),
    path("language/<slug:language>/", views.switch, name="language"),
]
