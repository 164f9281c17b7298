from django.urls import path

from playground.backgammon import views

app_name = "backgammon"
urlpatterns = [path("new", views.new, name="new")]
