from typing import Any

import psycopg
from django.db.backends.postgresql import base


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        """With Django's health checks, the pool pauses after each dead connection that it finds.

        After a restart all are dead, and requests would time out on a working database.
        """
        session, pool = super().get_new_connection(conn_params), self.pool
        if pool is None:
            return session
        try:
            pool.check_connection(session)
        except psycopg.Error:
            pool.putconn(session)
            pool.check()
            return super().get_new_connection(conn_params)
        return session
