from django.urls import path

from playground.lessons import views

app_name = "lessons"
urlpatterns = [
    path("", views.home, name="home"),
    path("room/<slug:room_id>/", views.own_lessons, name="own_lessons"),
    path("room/<slug:room_id>/start", views.start, name="start"),
]
for route, start in (("alone", "<slug:name>/"), ("own", "room/<slug:room_id>/<slug:name>/")):
    urlpatterns += [
        path(start, views.alone, name=route),
        path(f"{start}worksheet", views.sheet, {"part": "worksheet"}),
        path(f"{start}answers", views.sheet, {"part": "answers"}),
        path(f"{start}notes", views.sheet, {"part": "notes"}),
        path(f"{start}lesson.toml", views.download),
    ]
