from django.urls import path

from playground.bots.views import relaying

app_name = "bots"
urlpatterns = [
    path("relay.py", relaying.relay_file, name="relay"),
    path("enter", relaying.enter),
    path("seat/<slug:token>", relaying.link, name="seat_link"),
    path("practice/<slug:token>", relaying.link, name="practice_link"),
]
