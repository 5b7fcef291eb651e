#!/usr/bin/env python3
"""Rewrites the two schemas from the files beside this one. A test fails if they are stale."""
import json
import re
from pathlib import Path

from catalog import CATALOG
from scenario import SCENARIO
from values import DEFINITIONS, Schema


def definitions_in(schema: Schema) -> dict[str, Schema]:
    found = {}
    for name in re.findall(r"#/definitions/(\w+)", json.dumps(schema)):
        found.update({name: DEFINITIONS[name], **definitions_in(DEFINITIONS[name])})
    return dict(sorted(found.items()))


def laid_out(value: object, indent: str = "") -> str:
    """What has no keys under it takes one line."""
    line = json.dumps(value, ensure_ascii=False)
    inner = indent + " "
    if not re.search(r'"(properties|definitions)": \{"(?!value)|"description": .*"description": ', line):
        return line
    if isinstance(value, dict):
        return "{\n" + ",\n".join(f'{inner}"{key}": {laid_out(item, inner)}' for key, item in value.items()) + "}"
    assert isinstance(value, list)
    return "[\n" + ",\n".join(inner + laid_out(item, inner) for item in value) + "]"


def schema_files() -> dict[str, str]:
    return {f"{name}.schema.json": laid_out({
        "$schema": "http://json-schema.org/draft-07/schema#", "$comment": "Written by schema/source/write.py",
        "title": title, **schema, "definitions": definitions_in(schema)}) + "\n"
        for name, title, schema in [("scenario", "fabricbom scenario", SCENARIO),
                                    ("catalog", "fabricbom catalog file or recipe", CATALOG)]}


if __name__ == "__main__":
    for file, text in schema_files().items():
        (Path(__file__).parents[1] / file).write_text(text, encoding="utf-8")
