from django.urls import URLPattern, URLResolver, include, path

from playground.assignments.solver import seated_solver
from playground.assignments.views import hosting, lobby
from playground.exercises.urls import exercise_patterns

_in_a_room: list[URLPattern | URLResolver] = [
    path("", hosting.overview, name="overview"),
    path("grid", hosting.grid, name="grid"),
    path("assign", hosting.assign, name="assign"),
    path("code.zip", hosting.code, name="code"),
    path("terms/<slug:name>", hosting.terms, name="terms"),
    path("students/<int:student_id>", hosting.student, name="student"),
    path("mine", lobby.own_list, name="own_list"),
    path("solve/", include(exercise_patterns), {"find_solver": seated_solver}),
]

app_name = "assignments"
urlpatterns = [path("<slug:room_id>/", include(_in_a_room))]
