from django.urls import include, path

from playground.exercises.views import checking, pages, playing, saving

exercise_patterns = [
    path("<slug:name>/", pages.page, name="page"),
    path("<slug:name>/save", saving.save),
    path("<slug:name>/history", saving.past),
    path("<slug:name>/versions/<int:number>", saving.version),
    path("<slug:name>/hint", saving.hint),
    path("<slug:name>/cases", checking.cases),
    path("<slug:name>/check", checking.check),
    path("<slug:name>/bot", playing.bot),
]
"""Another app may include them, with a `find_solver(request, **arguments)` as an extra argument."""

app_name = "exercises"
urlpatterns = [
    path("", pages.course, name="course"),
    path("", include(exercise_patterns)),
]
