from django.urls import path

from playground.play.boards import views

app_name = "boards"
urlpatterns = [
    path("<slug:game>/new", views.new, name="new"),
    path("<slug:game>/look", views.look, name="look"),
]
