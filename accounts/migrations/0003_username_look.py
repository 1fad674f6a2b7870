from typing import Any

from django.db import migrations, models

from accounts.names import look_of


def note_looks(apps: Any, schema_editor: Any) -> None:
    users = apps.get_model("accounts", "User").objects.using(schema_editor.connection.alias)
    members = list(users.filter(kind="member").only("username"))
    for member in members:
        member.username_look = look_of(member.username)
    users.bulk_update(members, ["username_look"], batch_size=500)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0002_moderators")]

    operations = [
        migrations.AddField(
            model_name="user",
            name="username_look",
            field=models.TextField(db_default="", db_index=True, editable=False),
        ),
        migrations.RunPython(note_looks, migrations.RunPython.noop),
    ]
