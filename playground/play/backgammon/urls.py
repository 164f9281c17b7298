from django.urls import path
from django.views.decorators.http import require_safe
from django.views.generic import RedirectView

from playground.play.backgammon import views
from playground.play.backgammon.course import views as course

app_name = "backgammon"
urlpatterns = [
    path("", require_safe(RedirectView.as_view(pattern_name="backgammon:new")), name="home"),
    path("new", views.new, name="new"),
    path("history", views.history, name="history"),
    path("learn", course.page, name="learn"),
    path("learn/tasks", course.tasks, name="tasks"),
]
