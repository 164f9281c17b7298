"""The settings for logs, retention and serving behind a proxy. See docs/deployment.md."""

import os

from playground.common import environment, network

PUBLIC_URL = network.public_url()
TRUSTED_PROXIES = environment.trusted_proxies() if PUBLIC_URL else []
METRICS_TOKEN = environment.metrics_token()
KEEP_DAYS = environment.keep_days()
LOG_FORMAT = environment.log_format()

if PUBLIC_URL.startswith("https:"):
    CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = SESSION_COOKIE_SECURE = True
    SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = PUBLIC_URL.removeprefix("https://")
    # Monitors ask each process by itself, past the proxy.
    SECURE_REDIRECT_EXEMPT = [r"^(healthz|readyz|metrics)$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = True
    # Browsers' preload list takes a school's whole domain, for good. That is not ours to ask for.
    SILENCED_SYSTEM_CHECKS = ["security.W021"]

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "filters": {"routes": {"()": "playground.ops.logs.RoutesForPaths"}},
    "formatters": {
        "plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"},
        "json": {"()": "playground.ops.logs.JsonLines"},
    },
    "handlers": {
        "stderr": {"class": "logging.StreamHandler", "formatter": LOG_FORMAT, "filters": ["routes"]}
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {
            "handlers": [],
            "level": "INFO" if os.environ.get("PLAYGROUND_DEBUG") == "1" else "ERROR",
        },
        "playground.ops": {"level": "INFO"},
    },
}
