from typing import Any

from django.db import migrations


def let_moderators_see_events(apps: Any, schema_editor: Any) -> None:
    def rows(model: str) -> Any:
        return apps.get_model(model).objects.using(schema_editor.connection.alias)

    # Django makes permissions only after the last migration, and then keeps those that it finds.
    kind, _ = rows("contenttypes.ContentType").get_or_create(app_label="games", model="event")
    permission, _ = rows("auth.Permission").get_or_create(
        content_type=kind, codename="view_event", defaults={"name": "Can view event"}
    )
    for group in rows("auth.Group").filter(name="Moderators"):
        group.permissions.add(permission)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0002_moderators"),
        ("games", "0010_events_and_invitations"),
    ]

    operations = [migrations.RunPython(let_moderators_see_events, migrations.RunPython.noop)]
