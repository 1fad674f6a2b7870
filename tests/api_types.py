"""Prints the API's shapes as TypeScript, against which `make check` checks the pages' scripts."""

import json
import os

import django

_PLAIN = {"integer": "number", "number": "number", "string": "string", "boolean": "boolean"}


def type_of(shape):
    if shape.get("nullable"):
        return f"{type_of(shape | {'nullable': False})} | null"
    match shape:
        case {"$ref": reference} | {"allOf": [{"$ref": reference}]}:
            return reference.rpartition("/")[2]
        case {"enum": values}:
            return " | ".join(map(json.dumps, values))
        case {"items": items}:
            return f"({type_of(items)})[]"
        case {"additionalProperties": values}:
            return f"{{ [key: string]: {type_of(values)} }}"
        case {"properties": fields}:
            mark = dict.fromkeys(shape.get("required", ()), "")
            parts = (f"{name}{mark.get(name, '?')}: {type_of(of)}" for name, of in fields.items())
            return f"{{ {'; '.join(parts)} }}"
    return _PLAIN.get(shape.get("type"), "unknown")


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from drf_spectacular.generators import SchemaGenerator

    for name, shape in SchemaGenerator().get_schema(public=True)["components"]["schemas"].items():
        print(f"declare namespace Api {{ type {name} = {type_of(shape)}; }}")
