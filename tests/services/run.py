"""`python -m tests.services.run COMMAND…` runs it with a PostgreSQL and a Redis of its own."""

import os
import subprocess
import sys

from tests.services.programs import PostgreSQL, Redis

if __name__ == "__main__":
    with PostgreSQL() as postgresql, Redis() as redis:
        services = {"DATABASE_URL": postgresql.new_database(), "REDIS_URL": redis.url}
        sys.exit(subprocess.run(sys.argv[1:], env=os.environ | services).returncode)
