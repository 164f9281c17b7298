"""The ASGI application. Importing it prepares the data folder and starts warming kernels."""

import os
from typing import cast

from channels.routing import ProtocolTypeRouter, URLRouter
from django.core.asgi import get_asgi_application

from playground.common.guard import Application, guarded
from playground.server.capacity import Capacity
from playground.storage.startup import prepare_site


def _build() -> Application:
    import django

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "playground.server.settings")
    capacity = Capacity.of_this_process()  # First, since child processes inherit the file limit.
    django.setup()
    prepare_site()

    from playground.cluster.routing import routed
    from playground.jobs.launcher import start_worker_on_demand
    from playground.live.descriptor import all_descriptors
    from playground.ops.proxy import behind_proxy
    from playground.ops.retention import clean_up_in_background
    from playground.realtime.warmup import warm_up_in_background
    from playground.server.admission import admitting
    from playground.server.sockets import domain_of, socket_patterns
    from playground.server.static import caching_static_files

    pages = caching_static_files(cast(Application, get_asgi_application()))
    routes = {"http": pages, "websocket": URLRouter(socket_patterns)}
    warm_up_in_background([kind.name for kind in all_descriptors()])
    start_worker_on_demand()
    clean_up_in_background()
    site = routed(ProtocolTypeRouter(routes), domain_of)
    return behind_proxy(guarded(admitting(site, capacity)))


application = _build()
