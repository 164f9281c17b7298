"""Django's settings. docs/running.md lists the environment variables that change them."""

import hashlib
import os

from playground.common import databases
from playground.common.languages.compiling import compiled_locales
from playground.common.network import host_names
from playground.common.paths import data_folder, host_key, pages_folder, secret_key
from playground.lab.limits import UPLOAD_BYTES
from playground.ops.settings import *  # noqa: F403

_PAGES = pages_folder()

DATA_DIR = data_folder()
DATABASE_URL = databases.service_url("DATABASE_URL", ("postgres", "postgresql"), "psycopg")
REDIS_URL = databases.service_url("REDIS_URL", ("redis", "rediss", "unix"), "redis")

_keys = {"secret": secret_key(DATA_DIR), "host": host_key(DATA_DIR)}
if DATABASE_URL:
    _keys = databases.shared_keys(DATABASE_URL, _keys)
SECRET_KEY, HOST_KEY = _keys["secret"], _keys["host"]
_SITE_ID = hashlib.sha256(SECRET_KEY.encode()).hexdigest()[:8]
REDIS_PREFIX = f"playground{_SITE_ID}"

DEBUG = os.environ.get("PLAYGROUND_DEBUG") == "1"
LAN = os.environ.get("PLAYGROUND_LAN") == "1"

HOST_NAMES = host_names(lan=LAN)
# A laptop's address can change while it serves, and this list cannot say "any IP address".
# site.guard checks the Host header of every request and socket before Django sees it.
ALLOWED_HOSTS = ["*"] if LAN else HOST_NAMES

INSTALLED_APPS = [
    "playground.server",
    "playground.visitors",
    "playground.live",
    "playground.play.backgammon",
    "playground.coach",
    "playground.jobs",
    "playground.play.twenty48",
    "playground.play.pacman",
    "playground.play.boards",
    "playground.classroom",
    "playground.bots",
    "playground.lab",
    "playground.lessons",
    "playground.exercises",
    "playground.assignments",
    "playground.cluster",
    "playground.storage",
    "playground.ops",
    "playground.common.languages",
    "daphne",
    "servestatic",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "playground.ops.logs.log_requests",
    "django.middleware.security.SecurityMiddleware",
    "playground.common.policy.content_security_policy",
    "servestatic.middleware.ServeStaticMiddleware",
    "playground.ops.usage.note_visitors",
    "django.middleware.gzip.GZipMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "playground.visitors.identity.visitor_cookie",
    "playground.common.errors.RefusalPages",
    "playground.server.gate.Gate",
    "playground.server.owners.ToOwner",
    "playground.ops.outages.OutagePages",
]
# Answers what the layers below the classroom need to know about rooms; see visitors/rooms.py.
ROOMS = "playground.classroom.membership"
# Coroutine functions that run, each with the room's session, for as long as a room is loaded.
ROOM_TASKS = ["playground.bots.room_bots.forfeit_absent", "playground.ops.usage.note_room"]
# Agents that games do not know by themselves, by prefix; see live/descriptor.py.
AGENT_SOURCES = {"lab": "playground.lab.players.SnapshotPlayers"}
# Says whether a visitor must do without the starter that searches; see bots/downloads.py.
HIDES_SEARCH = "playground.assignments.starters.is_search_hidden"
ROOT_URLCONF = "playground.server.urls"
ASGI_APPLICATION = "playground.server.asgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_PAGES / "templates"],
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.messages.context_processors.messages",
                "playground.classroom.context_processors.rooms",
            ]
        },
    }
]
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"

DATABASES = {
    "default": databases.postgres_database(DATABASE_URL)
    if DATABASE_URL
    else databases.sqlite_database(DATA_DIR)
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

STATIC_URL = "/static/"
STATICFILES_DIRS = [_PAGES / "static"]
STATIC_ROOT = DATA_DIR / "static"
STORAGES = {"staticfiles": {"BACKEND": "servestatic.storage.CompressedStaticFilesStorage"}}

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("de", "Deutsch")]
LOCALE_PATHS = [compiled_locales()]
TIME_ZONE = "UTC"

# Cookies ignore the port, so two sites on one machine would overwrite each other's.
VISITOR_COOKIE_NAME = f"visitor-{_SITE_ID}"
# Browsers ignore this header over plain HTTP on a LAN, and log an error about it.
SECURE_CROSS_ORIGIN_OPENER_POLICY = None
DATA_UPLOAD_MAX_MEMORY_SIZE = 1 << 20
# By path, how many bytes more a request may bring in a file.
FILE_ALLOWANCES = {"/lab/import": UPLOAD_BYTES, "/coach/upload": 16 << 20}
# Far above the limit that gets a typed error; past this one, the socket is cut.
DAPHNE_WEBSOCKET_MAX_MESSAGE_SIZE = DAPHNE_WEBSOCKET_MAX_FRAME_SIZE = 1 << 20
