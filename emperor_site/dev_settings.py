"""The settings of `runserver` and `make dev`. A saved change reloads the server and the page."""
# ruff: noqa: F403, F405

from django.core.exceptions import ImproperlyConfigured

from .settings import *

if PUBLIC_URL:
    raise ImproperlyConfigured("runserver shows secrets on its error pages. Use `emperor serve`.")

DEBUG = True
INTERNAL_IPS = ["127.0.0.1", "::1"]
# WhiteNoise serves the static files, since runserver's own way would let browsers cache them.
_DEV_APPS = ["whitenoise.runserver_nostatic", "daphne", "django_browser_reload"]
INSTALLED_APPS = [*_DEV_APPS, *INSTALLED_APPS]
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
# `make dev` writes readable bundles here, which come before the committed ones.
STATICFILES_DIRS = [DATA_DIR / "dev-static"]
STATICFILES_DIRS[0].mkdir(exist_ok=True)
