"""What programs may rely on, as plain data: Python names, commands, and the API's schema."""

import inspect
import re
from enum import EnumType
from pkgutil import resolve_name

from django.core.management import get_commands, load_command_class

# What docs/solver.md shows, and the engine's types that those functions take.
DOCUMENTED = [
    *(f"games.solver:{name}" for name in ("solve", "bot_game", "hint", "prove", "Level")),
    *(f"games.engine:{name}" for name in ("Position", "Rules", "Variant", "Undo", "Card")),
]


def describe(name):
    """The arguments that `package.module:name` takes, or the members of an enum."""
    value = resolve_name(name)
    if isinstance(value, EnumType):
        return {"members": {member.name: member.value for member in value}}
    parameters = inspect.signature(value).parameters.values()
    return {"arguments": [_argument(p) for p in parameters if not p.name.startswith("_")]}


def _argument(parameter):
    """As in a signature: `code`, `seconds=30`, `**settings`, and `*, name` for keyword only."""
    text = str(parameter.replace(annotation=parameter.empty))
    text = re.sub(r" at 0x\w+", "", text)  # where a default that is a function lies in memory
    return f"*, {text}" if parameter.kind == parameter.KEYWORD_ONLY else text


def command(name):
    """The arguments of `emperor name`. Those without a flag are numbered."""
    parser = load_command_class(get_commands()[name], name).create_parser("emperor", name)
    unnamed = [action for action in parser._actions if not action.option_strings]
    return {
        flag: {
            "required": action.required,
            "values": action.nargs,
            "default": action.default,
            "choices": dict.fromkeys(map(str, action.choices or []), True),
        }
        for action in parser._actions
        for flag in action.option_strings or [f"argument {unnamed.index(action) + 1}"]
    }


def operations(schema):
    """An OpenAPI schema by method and path, without its prose or the names of its components."""

    def shape(node, *, sent):
        if "$ref" in node:
            return shape(schema["components"]["schemas"][node["$ref"].split("/")[-1]], sent=sent)
        found = {key: node[key] for key in ("type", "default") if key in node}
        for part in node.get("allOf", []) + node.get("oneOf", []):
            found |= shape(part, sent=sent)
        for key in ("items", "additionalProperties"):
            if isinstance(node.get(key), dict):
                found[key] = shape(node[key], sent=sent)
        if "enum" in node:
            found["enum"] = dict.fromkeys(map(str, node["enum"]), True)
        if "properties" in node:
            found["fields"] = {k: shape(v, sent=sent) for k, v in node["properties"].items()}
            if sent:
                found["required"] = sorted(node.get("required", []))
        if sent and node.get("nullable"):
            found["nullable"] = True
        return found

    def body(message, *, sent):
        content = message.get("content", {})
        return {kind: shape(value["schema"], sent=sent) for kind, value in content.items()}

    return {
        f"{method.upper()} {path}": {
            "parameters": {
                each["name"]: shape(each["schema"], sent=True)
                for each in operation.get("parameters", [])
            },
            "request": body(operation.get("requestBody", {}), sent=True),
            "responses": {
                status: body(response, sent=False)
                for status, response in operation["responses"].items()
            },
        }
        for path, methods in schema["paths"].items()
        for method, operation in methods.items()
    }
