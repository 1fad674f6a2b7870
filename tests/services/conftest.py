from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.server import Server
from tests.services.programs import PostgreSQL, Redis


@pytest.fixture(scope="session")
def postgresql():
    with PostgreSQL() as service:
        yield service


@pytest.fixture(scope="session")
def redis():
    with Redis() as service:
        yield service


@pytest.fixture
def worker(tmp_path, postgresql, redis):
    """Makes workers of one new site, each with a data folder of its own. It does not start them."""
    site = {
        "DATABASE_URL": postgresql.new_database(),
        "REDIS_URL": redis.url,
        "SECRET_KEY": "the same for every worker",
    }
    made = []

    def worker(**environment):
        made.append(Server(tmp_path / f"worker-{len(made)}", **site | environment))
        return made[-1]

    yield worker
    started = [server for server in made if hasattr(server, "process")]
    for server in started:
        server.kill()
    for server in started:
        assert "Traceback" not in server.log, server.log


@pytest.fixture
def workers(worker):
    """Two workers, which were started at the same moment on an empty database."""
    with ThreadPoolExecutor() as threads:
        return list(threads.map(Server.start, [worker(), worker()]))
