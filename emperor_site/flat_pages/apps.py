from typing import Any

from django.apps import AppConfig, apps
from django.conf import settings
from django.db.models.signals import post_migrate


class FlatPagesConfig(AppConfig):
    name = "emperor_site.flat_pages"

    def ready(self) -> None:
        post_migrate.connect(_name_the_site_row, sender=apps.get_app_config("sites"))


def _name_the_site_row(using: str, **kwargs: Any) -> None:
    """Flat pages need one, which Django calls example.com. No link is ever made from it."""
    try:
        site = kwargs.get("apps", apps).get_model("sites", "Site")
    except LookupError:  # only some other app was migrated
        return
    placeholder = site.objects.using(using).filter(pk=settings.SITE_ID, domain="example.com")
    placeholder.update(domain="localhost", name="This site")
