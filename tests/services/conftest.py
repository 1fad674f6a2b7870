import pytest

from tests.server import Server, start_together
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
def database_url(postgresql):
    return postgresql.new_database(migrated=True)


@pytest.fixture
def worker(tmp_path, database_url, redis):
    """Makes workers of one new site, each with a data folder of its own. It does not start them."""
    site = {
        "DATABASE_URL": database_url,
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
    """Two workers, which were started at the same moment."""
    return start_together(worker(), worker())
