"""The `emperor` command: Django's management commands, and ours."""

import os
import sys
from importlib import import_module

# These run without settings, which would make a data folder and a secret key.
STANDALONE = {"bench": "emperor_site", "foresight": "games", "solve": "games", "verify": "games"}


def main() -> None:
    # Imported here because every side process imports this module, and most need no Django.
    from importlib.metadata import version

    from django.conf import settings
    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import execute_from_command_line, load_command_class
    from django.db import DatabaseError, OperationalError

    command = sys.argv[1] if len(sys.argv) > 1 else ""
    if command in ("--version", "version"):  # Django would give its own
        sys.stdout.write(f"{version('emperor')}\n")
        return
    if command in STANDALONE:
        if command != "bench":  # which has settings of its own
            settings.configure(USE_I18N=False)  # for gettext
        load_command_class(STANDALONE[command], command).run_from_argv(sys.argv)
        return
    default = "emperor_site.dev_settings" if command == "runserver" else "emperor_site.settings"
    module = os.environ.setdefault("DJANGO_SETTINGS_MODULE", default)
    try:
        if not any(argument.startswith("--settings") for argument in sys.argv):
            import_module(module)  # Django would report a wrong variable as an unknown command
        execute_from_command_line(sys.argv)
    except ImproperlyConfigured as error:
        sys.exit(f"emperor: {error}")
    except OperationalError as error:
        sys.exit(f"emperor: The database cannot be used: {' '.join(str(error).split())}")
    except DatabaseError as error:
        if type(error) is not DatabaseError:  # which is how SQLite reports a damaged file
            raise
        sys.exit(
            f"emperor: The database cannot be read: {error}. Move the emperor.sqlite3 files out "
            "of the data folder, and `emperor restore` the newest file in its `backups`."
        )
