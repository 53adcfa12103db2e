"""The config as a JSON Schema, for editors."""

from typing import Any

from bowcli.config.settings import DECLARED, SECTIONS, plain


def json_schema() -> dict[str, Any]:
    sections: dict[str, Any] = {
        section: {"type": ["object", "null"], "additionalProperties": False, "properties": {}}
        for section in SECTIONS
    }
    for key, declared in DECLARED.items():
        section, name = key.split(".")
        schema = declared.kind.schema
        if declared.default in (None, ()):
            schema = {"anyOf": [schema, {"type": "null"}]}
        about = {"description": declared.help, "default": plain(declared.default)}
        sections[section]["properties"][name] = about | schema
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "bow config",
        "type": ["object", "null"],
        "additionalProperties": False,
        "properties": sections,
    }
