"""Several servers on one PostgreSQL and Redis, behind nginx with the shipped configuration."""

from concurrent.futures import ThreadPoolExecutor

from playground.bench.services import Nginx
from playground.common.paths import host_key
from tests.support.client import Visitor
from tests.support.server import Server


class School:
    """Stands in for a `Server`. Its processes share no folder."""

    def __init__(self, folder, env, processes=2):
        self.folder, self.servers = folder, []
        for number in range(processes):
            (folder / str(number)).mkdir()
            self.servers.append(Server(folder / str(number), env=env))
        self.env, self.run_sql = self.servers[0].env, self.servers[0].run_sql
        self.nginx = Nginx(folder, [server.port for server in self.servers])
        self.port = self.nginx.port
        self.url = f"http://127.0.0.1:{self.port}"

    def start(self):
        # Whichever starts first gives the site its key, so all get the same.
        (self.servers[0].folder / "data").mkdir(exist_ok=True)
        key = host_key(self.servers[0].folder / "data")
        for server in self.servers[1:]:
            (server.folder / "data").mkdir(exist_ok=True)
            (server.folder / "data" / "host-key").write_text(key)
        with ThreadPoolExecutor() as threads:
            list(threads.map(Server.start, self.servers))
        self.nginx.start()
        teacher = Visitor(self.url)
        teacher.get(f"/host-key/?key={key}")
        [self._key_cookie] = [each for each in teacher.cookies if each.name.startswith("host-")]
        return self

    def visitor(self):
        """With the host key, since behind nginx nobody counts as sitting at the server."""
        visitor = Visitor(self.url)
        visitor.cookies.set_cookie(self._key_cookie)
        return visitor

    def kill(self):
        for program in (self.nginx, *self.servers):
            program.kill()

    def read_log(self):
        return "".join(server.read_log() for server in self.servers)
