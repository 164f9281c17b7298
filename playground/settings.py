"""Django's settings. docs/running.md lists the environment variables that change them."""

import hashlib
import os

from playground.lab.limits import UPLOAD_BYTES
from playground.site.folder import data_folder, host_key, pages_folder, secret_key
from playground.site.network import host_names

_PAGES = pages_folder()

DATA_DIR = data_folder()
SECRET_KEY = secret_key(DATA_DIR)
HOST_KEY = host_key(DATA_DIR)
DEBUG = os.environ.get("PLAYGROUND_DEBUG") == "1"
LAN = os.environ.get("PLAYGROUND_LAN") == "1"

HOST_NAMES = host_names(lan=LAN)
# A laptop's address can change while it serves, and this list cannot say "any IP address".
# site.guard checks the Host header of every request and socket before Django sees it.
ALLOWED_HOSTS = ["*"] if LAN else HOST_NAMES

INSTALLED_APPS = [
    "playground.live",
    "playground.backgammon",
    "playground.coach",
    "playground.jobs",
    "playground.twenty48",
    "playground.pacman",
    "playground.boards",
    "playground.classroom",
    "playground.bots",
    "playground.lab",
    "daphne",
    "servestatic",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "playground.site.policy.content_security_policy",
    "servestatic.middleware.ServeStaticMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "playground.live.visitors.visitor_cookie",
    "playground.live.refusals.RefusalPages",
]
ROOT_URLCONF = "playground.urls"
ASGI_APPLICATION = "playground.asgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_PAGES / "templates"],
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"

DATABASES = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_DIR / "playground.sqlite3",
        "OPTIONS": {
            # Deferred transactions fail, without waiting, when two threads read and then write.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            # Secure deletion, because a deleted room's names must not linger in the file.
            "init_command": (
                "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL; PRAGMA secure_delete=ON"
            ),
        },
    }
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

STATIC_URL = "/static/"
STATICFILES_DIRS = [_PAGES / "static"]
STATIC_ROOT = DATA_DIR / "static"
STORAGES = {"staticfiles": {"BACKEND": "servestatic.storage.CompressedStaticFilesStorage"}}

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English")]
TIME_ZONE = "UTC"

# Cookies ignore the port, so two sites on one machine would overwrite each other's.
VISITOR_COOKIE_NAME = "visitor-" + hashlib.sha256(SECRET_KEY.encode()).hexdigest()[:8]
# Browsers ignore this header over plain HTTP on a LAN, and log an error about it.
SECURE_CROSS_ORIGIN_OPENER_POLICY = None
DATA_UPLOAD_MAX_MEMORY_SIZE = 1 << 20
# By path, how many bytes more a request may bring in a file.
FILE_ALLOWANCES = {"/lab/import": UPLOAD_BYTES}
# Far above the limit that gets a typed error; past this one, the socket is cut.
DAPHNE_WEBSOCKET_MAX_MESSAGE_SIZE = DAPHNE_WEBSOCKET_MAX_FRAME_SIZE = 1 << 20

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"django": {"handlers": [], "level": "INFO" if DEBUG else "ERROR"}},
}
