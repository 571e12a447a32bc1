"""The OpenAPI schema, and the same laid out for reading."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from django.utils import translation

Part = dict[str, Any]


@cache
@translation.override("en")
def schema() -> Part:
    from drf_spectacular.generators import SchemaGenerator

    return SchemaGenerator().get_schema(public=True)


def operations() -> Iterator[Part]:
    for path, methods in schema()["paths"].items():
        for method, operation in methods.items():
            status, reply = next(iter(operation["responses"].items()))
            query = [one for one in operation.get("parameters", ()) if one["in"] != "path"]
            body = operation.get("requestBody", {})
            yield {
                "id": operation["operationId"],
                "group": operation["tags"][0],
                "method": method.upper(),
                "steps": path.split("/")[1:],
                "description": operation["description"],
                "role": operation.get("x-role"),
                "body_type": next(iter(body.get("content", ())), None),
                "takes": [
                    *(_field(one["name"], one["schema"] | one, one.get("required")) for one in query),
                    *_fields(body),
                ],
                "status": status,
                "gives": _fields(reply),
            }


def _resolved(part: Part) -> Part:
    if "allOf" in part:
        return _resolved(part["allOf"][0]) | {key: value for key, value in part.items() if key != "allOf"}
    return schema()["components"]["schemas"][part["$ref"].rpartition("/")[2]] if "$ref" in part else part


def _fields(message: Part) -> list[Part]:
    contents = list(message.get("content", {}).values())
    shape = _resolved(contents[0]["schema"]) if contents else {}
    # A page is described by what it holds.
    if "results" in shape.get("properties", ()):
        shape = _resolved(shape["properties"]["results"]["items"])
    return [_field(name, part, name in shape.get("required", ())) for name, part in shape.get("properties", {}).items()]


def _field(name: str, part: Part, required: bool | None) -> Part:
    part = _resolved(part)
    kind = " | ".join(map(str, part["enum"])) if "enum" in part else part.get("type", "any")
    kind = "file" if part.get("format") == "binary" else kind
    return {
        "name": name,
        "type": kind,
        "required": required,
        "default": part.get("default"),
        "about": part.get("description", ""),
    }
