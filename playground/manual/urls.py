from django.urls import path

from playground.manual import views

app_name = "manual"
urlpatterns = [
    path("", views.home, name="home"),
    path("images/<str:name>", views.image, name="image"),
    path("<str:name>/", views.page, name="page"),
]
