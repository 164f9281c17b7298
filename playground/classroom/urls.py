from django.urls import include, path, re_path

from playground.classroom.views import (
    gradebook,
    hosting,
    joining,
    phones,
    plans,
    recovery,
    results,
    rosters,
    seasons,
)

_in_a_room = [
    path("", joining.lobby, name="lobby"),
    path("host/", hosting.console, name="console"),
    path("wall/", hosting.console, {"wall_only": True}, name="wall"),
    path("roster", rosters.roster, name="roster"),
    path("phones", phones.phones, name="phones"),
    path("cards", hosting.cards, name="cards"),
    path("replace-link", hosting.replace_link, name="replace_link"),
    path("replace-link/finish", hosting.finish_replacing, name="finish_replacing"),
    path("delete", hosting.delete, name="delete"),
    path("take/<slug:game_id>", hosting.take, name="take"),
    path("plan/<int:plan_id>", plans.saved_plan, name="saved_plan"),
    path("plan/<slug:name>/<slug:game>", plans.new_plan, name="plan"),
    path("season/<int:activity_id>", seasons.page, name="season"),
    path("results", results.page, name="results"),
    re_path(r"^results\.(?P<ending>csv|xlsx)$", results.download, name="download"),
    path("results/<int:activity_id>/void", results.void, name="void"),
    path("gradebook", gradebook.page, name="gradebook"),
    path("gradebook/<str:shape>", gradebook.download, name="marks_file"),
    path("ids", gradebook.identifiers, name="identifiers"),
]

app_name = "classroom"
urlpatterns = [
    path("join", joining.find, name="find"),
    path("join/", joining.find),
    path("join/<str:code>", joining.find, name="join"),
    path("class/", hosting.rooms, name="rooms"),
    path("class/recover", recovery.recover, name="recover"),
    path("class/lessons", joining.lessons, name="lessons"),
    path("class/host/<slug:token>", hosting.private_link, name="private_link"),
    path("class/<slug:room_id>/", include(_in_a_room)),
]
