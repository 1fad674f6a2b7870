"""A real `emperor serve` in a process of its own, on a free loopback port."""

import os
import socket
import subprocess
import sys
import time
from pathlib import Path

import httpx

MANAGE = [sys.executable, str(Path(__file__).parent.parent / "manage.py")]
_OURS = ("EMPEROR_", "DATABASE_URL", "REDIS_URL", "SECRET_KEY", "DJANGO_")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_until(condition, seconds=30):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"waited {seconds} s in vain"
        time.sleep(0.05)
    return value


class Server:
    """`with Server(folder) as server:` serves at `server.url`. Keywords set the environment."""

    def __init__(self, data_dir, *, command=MANAGE, **environment):
        self.data_dir = Path(data_dir)
        self.data_dir.mkdir(parents=True, exist_ok=True)
        self.command = command
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log_file = self.data_dir / f"server-{self.port}.log"
        inherited = {name: text for name, text in os.environ.items() if not name.startswith(_OURS)}
        ours = {"EMPEROR_DATA_DIR": str(data_dir), "EMPEROR_THROTTLE": "off", "EMPEROR_POOL": "0"}
        self.environment = inherited | ours | environment

    def __enter__(self):
        return self.start()

    def __exit__(self, *exception):
        self.stop()

    def run(self, *arguments, check=True, **environment):
        """Run another `emperor` command on this server's data."""
        result = subprocess.run(
            [*self.command, *map(str, arguments)],
            env=self.environment | environment,
            cwd=self.data_dir,
            capture_output=True,
            text=True,
            timeout=600,
        )
        assert not check or result.returncode == 0, result.stderr
        return result

    def create_superuser(self, username, password):
        arguments = ["--noinput", "--username", username, "--email", "admin@example.org"]
        self.run("createsuperuser", *arguments, DJANGO_SUPERUSER_PASSWORD=password)

    def start(self, *arguments):
        with self.log_file.open("a") as log:
            self.process = subprocess.Popen(
                [*self.command, "serve", "--port", str(self.port), *arguments],
                env=self.environment,
                cwd=self.data_dir,
                stdout=log,
                stderr=log,
            )
        try:
            wait_until(self._answers, seconds=90)
        except BaseException:
            self.kill()
            raise
        return self

    def stop(self):
        self.process.terminate()
        try:
            self.process.wait(20)
        finally:
            self.kill()

    def kill(self):
        self.process.kill()
        self.process.wait()

    @property
    def log(self):
        return self.log_file.read_text()

    def _answers(self):
        assert self.process.poll() is None, self.log
        try:
            return httpx.get(f"{self.url}/healthz", trust_env=False).is_success
        except httpx.TransportError:
            return False
