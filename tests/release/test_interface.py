"""Programs that were written for a release still run."""

import json
import re
from pkgutil import resolve_name

from django.apps import apps

from tests.people import Person, ok

from . import interface
from .changes import changes


def takes_the_same(then, now):
    """Whether every call that suited the arguments `then` means the same to the arguments `now`."""
    by_place = [argument for argument in then if not argument.startswith("*")]
    added = set(now) - set(then)
    return (
        now[: len(by_place)] == by_place
        and set(then) <= set(now)
        and all(re.search(r"=|^\*+\w", argument) for argument in added)  # which are optional
    )


def test_documented_names_import_and_take_the_same_arguments(release):
    then = {name: release.names["python"][name] for name in interface.DOCUMENTED}

    now = {name: interface.describe(name) for name in then}

    for name, was in then.items():
        if "arguments" in was and takes_the_same(was["arguments"], now[name]["arguments"]):
            now[name] = was
    assert changes(then, now) == []


def test_what_servers_and_migrations_import_is_in_its_place(release):
    for name in release.names["imported"]:
        assert resolve_name(name)
    for label, models in release.names["apps"].items():
        assert {model.__name__ for model in apps.get_app_config(label).get_models()} >= set(models)


def test_commands_take_the_same_arguments(release):
    then = release.names["commands"]

    now = {name: interface.command(name) for name in then}

    assert changes(then, now) == []
    for name, arguments in now.items():
        assert not [flag for flag in arguments.keys() - then[name] if arguments[flag]["required"]]


def test_the_api_has_the_same_routes_and_fields(release):
    then = interface.operations(json.loads(release.unpack("schema.json")))

    now = interface.operations(ok(Person().get("schema/")))

    assert changes(then, now) == []
