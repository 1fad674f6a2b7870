from typing import Any

from django.db import migrations

GROUP = "Moderators"
MODERATE = ("moderate", "Can void results, cancel races, remove remarks and suspend players")
VIEWED = [
    ("accounts", "user"),
    *(("games", model) for model in ("deal", "game", "race", "remark", "report")),
]


def make_the_group(apps: Any, schema_editor: Any) -> None:
    def find_or_make(model: str, /, **fields: Any) -> Any:
        rows = apps.get_model(model).objects.using(schema_editor.connection.alias)
        return rows.get_or_create(**fields)[0]

    # Django makes permissions only after the last migration, and then keeps those that it finds.
    def permission(app: str, model: str, codename: str, name: str) -> Any:
        kind = find_or_make("contenttypes.ContentType", app_label=app, model=model)
        return find_or_make(
            "auth.Permission", content_type=kind, codename=codename, defaults={"name": name}
        )

    find_or_make("auth.Group", name=GROUP).permissions.add(
        permission("accounts", "user", *MODERATE),
        *(permission(app, model, f"view_{model}", f"Can view {model}") for app, model in VIEWED),
    )


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0001_initial"),
        ("contenttypes", "0002_remove_content_type_name"),
    ]

    operations = [
        migrations.AlterModelOptions(name="user", options={"permissions": [MODERATE]}),
        migrations.RunPython(make_the_group, migrations.RunPython.noop),
    ]
