import gc
import multiprocessing
import os
import socket
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from ipaddress import ip_address
from threading import Thread
from typing import Any

import django
from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connection

from emperor_site import address_space, checkups, static_files, supervisor
from emperor_site.backup import automatic
from emperor_site.backup.schedule import backing_up_daily
from emperor_site.common import database
from emperor_site.common.addresses import network_addresses
from emperor_site.workers import registered_as_worker
from games.features.announcements.services import configured_services


class Command(BaseCommand):
    help = "Back up and migrate, then serve the pages, static files, API and sockets."
    requires_system_checks = []  # some read the static manifest, which does not exist yet

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--host", default="127.0.0.1", help="0.0.0.0 lets others on your network join."
        )
        parser.add_argument("--port", type=int, default=8000, help="Default: 8000.")
        parser.add_argument(
            "--workers",
            type=int,
            metavar="N",
            help="Run so many behind the port, and replace any that dies. "
            "Several need DATABASE_URL and REDIS_URL.",
        )

    def handle(self, *args: Any, host: str, port: int, workers: int | None, **options: Any) -> None:
        address_space.economise()
        if settings.WORKER_NUMBER:
            self.serve_as_worker(host, port)
        elif workers is None:
            address = _free_address(host.strip(), port)
            with self.site_prepared():
                self.serve(address, port)
        else:
            supervisor.check(workers)
            address = _free_address(host.strip(), port)
            with supervisor.port_reserved(address, port) as port:
                supervisor.check_connections(workers)
                with self.site_prepared():
                    gc.enable()
                    announce = partial(self.announce, address, port)
                    supervisor.supervise_workers(workers, address, port, announce)

    @contextmanager
    def site_prepared(self) -> Iterator[None]:
        """All that is done once, however many workers there are."""
        configured_services()  # so that a wrong URL stops it here
        for finding in checkups.at_start_up():
            self.stderr.write(finding)
        with registered_as_worker() as lock:
            gc.disable()  # it would take a fifth of the start
            _prepare()
            lock.keep()
            if finding := automatic.lost_data():
                raise CommandError(finding)
            connection.close()
            with backing_up_daily(lock.makes_backups):
                yield

    def serve(self, address: str, port: int) -> None:
        # Importing Daphne installs its event loop, and the application reads the static files.
        from emperor_site.server import Server

        gc.enable()
        if not Server(address, port, partial(self.announce, address)).serve():
            raise CommandError(f"Cannot listen on {address}, port {port}.")

    def serve_as_worker(self, address: str, port: int) -> None:
        from emperor_site.server import PortSharingServer

        _answer_at(address, port)
        PortSharingServer(address, port, lambda port: supervisor.report_listening()).serve()

    def announce(self, address: str, port: int) -> None:
        self.stdout.write(
            f"Emperor is running at {settings.PUBLIC_URL or _own_url(address, port)}/"
        )
        if settings.PUBLIC_URL:
            self.stdout.write(f"It listens on {_url(address, port)}/")
        for link in _answer_at(address, port):
            self.stdout.write(f"Friends on your network can join at {link}/")
        self.stdout.write(f"Its data is in {settings.DATA_DIR}. Press Ctrl+C to stop.")
        self.stdout.flush()


def _url(address: str, port: int) -> str:
    return f"http://[{address}]:{port}" if ":" in address else f"http://{address}:{port}"


def _own_url(address: str, port: int) -> str:
    return _url("127.0.0.1" if ip_address(address).is_unspecified else address, port)


def _answer_at(address: str, port: int) -> list[str]:
    """Without EMPEROR_URL, the site's names follow from its address. Returns friends' links."""
    ip, own = ip_address(address), _own_url(address, port)
    if settings.PUBLIC_URL:
        return []
    if ip.is_loopback:
        settings.ALLOWED_HOSTS.append(address)
        return []
    settings.ALLOWED_HOSTS.append("*")  # friends may know this machine by any name
    shared = [_url(one, port) for one in network_addresses()] if ip.is_unspecified else [own]
    settings.NETWORK_URL, *settings.OTHER_NETWORK_URLS = shared or [own]
    return shared


def _prepare() -> None:
    """Side by side, and in processes that end, since a worker would keep the memory for good."""
    with ProcessPoolExecutor(2, initializer=_set_up) as aside:
        for done in [aside.submit(database.migrate), aside.submit(static_files.collect)]:
            done.result()


def _set_up() -> None:
    """If `serve` is killed meanwhile, this process must not stay, with its locks and its port."""

    def exit_with_the_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    Thread(target=exit_with_the_parent, daemon=True).start()
    django.setup()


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
