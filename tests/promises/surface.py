"""What programs can rely on, in a form that two releases can be compared in.

Each command, function or API operation `offers` some things and `demands` others. A later release may offer more and
demand less.
"""

import enum
import hashlib
import inspect
import re
from importlib import import_module
from pathlib import Path

import click
from django.test import Client
from django.urls import URLResolver, get_resolver

from tests.support.needs import ROOT

PACKAGES = ("annotation", "fieldstudy", "mtbias")
RELEASES = sorted((Path(__file__).parent / "fixtures").glob("*.*.*"))


def terms(offers=(), demands=()):
    return {"offers": sorted(set(offers)), "demands": sorted(set(demands))}


def broken(released, current):
    """A line for each promise in `released` that `current` does not keep."""
    lines = []
    for name, old in released.items():
        if (new := current.get(name)) is None:
            lines.append(f"{name} is gone")
            continue
        lines += [f"{name} has lost {lost}" for lost in old["offers"] if lost not in new["offers"]]
        lines += [f"{name} demands {added}" for added in new["demands"] if added not in old["demands"]]
    return lines


def modules():
    files = [file.relative_to(ROOT) for package in PACKAGES for file in (ROOT / package).rglob("*.py")]
    return sorted(".".join(file.with_suffix("").parts).removesuffix(".__init__") for file in files)


def migrations():
    files = sorted(file for package in PACKAGES for file in (ROOT / package).glob("**/migrations/0*.py"))
    return {file.relative_to(ROOT).as_posix(): hashlib.sha256(file.read_bytes()).hexdigest() for file in files}


def routes(entries=None, prefix="/"):
    """Each address pattern, without the names of its parts, which no caller sees."""
    found = set()
    for entry in get_resolver().url_patterns if entries is None else entries:
        pattern = prefix + re.sub(r"<(\w+:)?\w+>", lambda part: f"<{(part[1] or 'str:')[:-1]}>", str(entry.pattern))
        found.update(routes(entry.url_patterns, pattern) if isinstance(entry, URLResolver) else [pattern])
    return sorted(found)


def commands():
    import fieldstudy.cli
    import mtbias.cli

    return dict([*_commands("uthan", fieldstudy.cli.cli), *_commands("mtbias", mtbias.cli.cli)])


def _commands(name, command):
    yield name, command_terms(command)
    if isinstance(command, click.Group):
        context = click.Context(command)
        for inner in command.list_commands(context):
            yield from _commands(f"{name} {inner}", command.get_command(context, inner))


def command_terms(command):
    offers, demands = [], []
    arguments = [param for param in command.params if isinstance(param, click.Argument)]
    for param in command.params:
        names = [f"argument {arguments.index(param) + 1}"] if param in arguments else param.opts + param.secondary_opts
        for name in names:
            offers.append(name if getattr(param, "is_flag", False) or param in arguments else f"{name} VALUE")
            offers += [f"{name} repeated"] if param.multiple or param.nargs == -1 else []
            offers += [f"{name} {choice}" for choice in getattr(param.type, "choices", ())]
        offers += [f"${param.envvar}"] if param.envvar else []
        demands += [max(names, key=len)] if param.required else []
    return terms(offers, demands)


def public_names(module):
    """The functions and classes that a module defines or exports, whose names have no leading underscore."""
    exported = getattr(module, "__all__", ())
    return sorted(
        name
        for name, value in vars(module).items()
        if not name.startswith("_")
        and (inspect.isclass(value) or inspect.isfunction(inspect.unwrap(value) if callable(value) else value))
        and (name in exported or value.__module__ == module.__name__)
    )


def library(module_name, names=None):
    """The terms of each name, and of its methods. A name counts wherever it is defined, if the module gives it."""
    module, found = import_module(module_name), {}
    for name in public_names(module) if names is None else names:
        if (value := getattr(module, name, None)) is not None:
            found |= _class_terms(name, value) if inspect.isclass(value) else {name: call_terms(value)}
    return found


def _class_terms(name, kind):
    own = [base for base in kind.__mro__ if base.__module__.partition(".")[0] in PACKAGES]
    members = {member for base in own for member in [*vars(base), *inspect.get_annotations(base)] if member[0] != "_"}
    # Pydantic's, and no part of a model's own interface.
    members -= {"model_config", "model_post_init"}
    made = terms() if issubclass(kind, enum.Enum) or getattr(kind, "_is_protocol", False) else call_terms(kind)
    found = {name: terms([*made["offers"], *(f".{member}" for member in members)], made["demands"])}
    methods = {member: getattr(kind, member) for member in members if inspect.isroutine(getattr(kind, member, None))}
    return found | {f"{name}.{member}": call_terms(method) for member, method in methods.items() if callable(method)}


def call_terms(function):
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:  # An exception with no `__init__` of its own takes anything.
        return terms()
    offers, demands = [], []
    for place, one in enumerate(parameters):
        if one.kind in (one.VAR_POSITIONAL, one.VAR_KEYWORD):
            offers.append("*args" if one.kind is one.VAR_POSITIONAL else "**kwargs")
            continue
        offers += [] if one.kind is one.KEYWORD_ONLY else [f"{place}:{one.name}"]
        offers += [] if one.kind is one.POSITIONAL_ONLY else [f"{one.name}="]
        demands += [one.name] if one.default is one.empty else []
    return terms(offers, demands)


def openapi():
    return Client().get("/api/v1/schema", headers={"Accept": "application/json"}).json()


def operations(schema):
    found = {}
    for path, methods in schema["paths"].items():
        for method, operation in methods.items():
            facts = []
            for parameter in operation.get("parameters", ()):
                place = f"{parameter['in']} {parameter['name']}"
                facts += [*_fields(schema, parameter["schema"], place), (place, parameter.get("required", False))]
            for media, body in operation.get("requestBody", {}).get("content", {}).items():
                facts += _fields(schema, body["schema"], f"request {media} ")
            for status, reply in operation["responses"].items():
                facts.append((f"reply {status}", False))
                for media, body in reply.get("content", {}).items():
                    # What a reply is sure to hold is an offer.
                    fields = _fields(schema, body["schema"], f"reply {status} {media} ")
                    facts += [(f"{fact} always" if required else fact, False) for fact, required in fields]
            offers = [fact for fact, required in facts if not required]
            found[f"{method.upper()} {path}"] = terms(offers, [fact for fact, required in facts if required])
    return found


def _fields(schema, node, place, within=()):
    """Pairs of a fact about a field, and whether the fact is that the field is required."""
    if reference := node.get("$ref"):
        if reference not in within:
            named = schema["components"]["schemas"][reference.rpartition("/")[2]]
            yield from _fields(schema, named, place, (*within, reference))
        return
    yield place, False
    types = node.get("type", [])
    yield from ((f"{place} as {kind}", False) for kind in ([types] if isinstance(types, str) else types))
    yield from ((f"{place} = {value}", False) for value in node.get("enum", ()))
    yield from ((f"{place}.{name}", True) for name in node.get("required", ()))
    inner = [(one, place) for key in ("allOf", "anyOf", "oneOf") for one in node.get(key, ())]
    inner += [(one, f"{place}.{name}") for name, one in node.get("properties", {}).items()]
    inner += [(node[key], f"{place}[]") for key in ("items", "additionalProperties") if isinstance(node.get(key), dict)]
    for one, its_place in inner:
        yield from _fields(schema, one, its_place, within)
