import gc
import os
import socket
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from ipaddress import ip_address
from typing import Any

import django
from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connection

from emperor_site import checkups, static_files, workers
from emperor_site.backup import automatic
from emperor_site.backup.schedule import backing_up_daily
from emperor_site.common import database
from emperor_site.common.addresses import network_addresses


class Command(BaseCommand):
    help = "Back up and migrate, then serve the pages, static files, API and sockets."
    requires_system_checks = []  # some read the static manifest, which does not exist yet

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--host", default="127.0.0.1", help="0.0.0.0 lets others on your network join."
        )
        parser.add_argument("--port", type=int, default=8000, help="Default: 8000.")

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        address = _free_address(host.strip(), port)
        for finding in checkups.at_start_up():
            self.stderr.write(finding)
        with workers.registered_as_worker() as lock:
            gc.disable()  # it would take a fifth of the start
            _prepare()
            lock.keep()
            if finding := automatic.lost_data():
                raise CommandError(finding)
            connection.close()
            with backing_up_daily(lock.makes_backups):
                self.serve(address, port)

    def serve(self, address: str, port: int) -> None:
        # Importing Daphne installs its event loop, and the application reads the static files.
        from emperor_site.server import Server

        gc.enable()
        if not Server(address, port, partial(self.announce, address)).serve():
            raise CommandError(f"Cannot listen on {address}, port {port}.")

    def announce(self, address: str, port: int) -> None:
        def url(host: str) -> str:
            return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"

        ip = ip_address(address)
        own = url("127.0.0.1" if ip.is_unspecified else address)
        self.stdout.write(f"Emperor is running at {settings.PUBLIC_URL or own}/")
        if settings.PUBLIC_URL:
            self.stdout.write(f"This worker listens on {url(address)}/")
        elif ip.is_loopback:
            settings.ALLOWED_HOSTS.append(address)
        else:
            settings.ALLOWED_HOSTS.append("*")  # friends may know this machine by any name
            shared = [url(ip) for ip in network_addresses()] if ip.is_unspecified else [own]
            settings.NETWORK_URL, *settings.OTHER_NETWORK_URLS = shared or [own]
            for link in shared:
                self.stdout.write(f"Friends on your network can join at {link}/")
        self.stdout.write(f"Its data is in {settings.DATA_DIR}. Press Ctrl+C to stop.")
        self.stdout.flush()


def _prepare() -> None:
    """Side by side, and in processes that end, since a worker would keep the memory for good."""
    with ProcessPoolExecutor(2, initializer=django.setup) as aside:
        for done in [aside.submit(database.migrate), aside.submit(static_files.collect)]:
            done.result()


def _free_address(host: str, port: int) -> str:
    """The IP address for `host`, once it is clear that we can listen there."""
    if not 0 <= port <= 65535:
        raise CommandError(f"A port is a number from 0 to 65535, not {port}.")
    try:
        found = socket.getaddrinfo(host.strip("[]"), port, type=socket.SOCK_STREAM)
        family, *_, address = min(found)  # IPv4 before IPv6
        socket.create_server(address, family=family).close()
    except (OSError, UnicodeError) as error:
        number = getattr(error, "errno", None) or 0
        cause = os.strerror(number) if number > 0 else "There is no such host"
        raise CommandError(
            f"Cannot listen on {host}, port {port}: {cause}. Try another --host or --port."
        ) from error
    return str(address[0])
