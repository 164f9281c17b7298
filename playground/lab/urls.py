from django.urls import path

from playground.lab.views import learners, overlays, rooms, runs, snapshots, tables

app_name = "lab"
urlpatterns = [
    path("", learners.home, name="home"),
    path("learners/<slug:name>/", learners.new_run, name="new"),
    path("learners/<slug:name>/prepare", learners.prepare, name="prepare"),
    path("learners/<slug:name>/lesson", learners.lesson, name="lesson"),
    path("matrix/", learners.matrix, name="matrix"),
    path("matchbox/", tables.matchbox_page, name="matchbox"),
    path("matchbox/<slug:game>/", tables.matchbox_page, name="matchbox"),
    path("matchbox/<slug:game>/positions", tables.positions, name="positions"),
    path("maze/", tables.maze_page, name="maze"),
    path("import", snapshots.upload, name="import"),
    path("runs/<slug:run_id>/", runs.page, name="run"),
    path("runs/<slug:run_id>/news", runs.news, name="news"),
    path("runs/<slug:run_id>/steer", runs.steer, name="steer"),
    path("runs/<slug:run_id>/vary", runs.vary, name="vary"),
    path("runs/<slug:run_id>/delete", runs.delete, name="delete"),
    path("runs/<slug:run_id>/follow", runs.follow, name="follow"),
    path("overlay", overlays.page, name="overlay"),
    path("curves.json", overlays.curves, name="curves"),
    path("curves.csv", overlays.download, name="csv"),
    path("snapshots/<slug:snapshot_id>/weights.npz", snapshots.download, name="weights"),
    path("snapshots/<slug:snapshot_id>/scene", snapshots.scene, name="scene"),
    path("snapshots/<slug:snapshot_id>/use", snapshots.use, name="use"),
    path("class/<slug:room_id>/", rooms.page, name="room"),
    path("class/<slug:room_id>/news", rooms.news, name="room_news"),
    path("class/<slug:room_id>/steer", rooms.steer, name="room_steer"),
]
