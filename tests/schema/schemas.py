"""The two schemas, and YAML as an editor reads it."""
import json
import re
from pathlib import Path

import jsonschema
import yaml

ROOT = Path(__file__).resolve().parents[2]
ANY_NAME, ANY_ITEM = "*", "[]"


class Loader(yaml.SafeLoader):
    """PyYAML reads YAML 1.1, in which `3:1` is 181, `off` is false and dates are no text. Editors read 1.2."""
    yaml_implicit_resolvers = {}


for tag, pattern in [("null", "~|null|"), ("bool", "true|false"), ("int", "-?(0|[1-9][0-9]*)"),
                     ("float", r"-?[0-9]*\.[0-9]+"), ("merge", "<<")]:
    Loader.add_implicit_resolver(f"tag:yaml.org,2002:{tag}", re.compile(f"^(?:{pattern})$"), None)


def load(text):
    return json.loads(json.dumps(yaml.load(text, Loader)))


class Schema:
    def __init__(self, name):
        self.root = json.loads((ROOT / "schema" / f"{name}.schema.json").read_text(encoding="utf-8"))
        self.validator = jsonschema.Draft7Validator(self.root)

    def fault(self, document):
        error = jsonschema.exceptions.best_match(self.validator.iter_errors(document))
        return error and f"{list(error.absolute_path)}: {error.message}"

    def forms(self, schema):
        """The alternatives of a value, but for {value: ..., source: ...}, which any figure of a catalog may be."""
        if "$ref" in schema:
            return self.forms(self.root["definitions"][schema["$ref"].split("/")[-1]])
        if "anyOf" in schema:
            return [form for other in schema["anyOf"] for form in self.forms(other)]
        return [] if "allOf" in schema else [schema]

    def walk(self, schema, path=()):
        """Each place in a file, with the forms that its value may have."""
        forms = self.forms(schema)
        yield path, forms
        for form in forms:
            inner = {**form.get("properties", {}), ANY_NAME: form.get("additionalProperties"),
                     ANY_ITEM: form.get("items")}
            for step, value in inner.items():
                if value:
                    yield from self.walk(value, (*path, step))


def keys_of(forms):
    """Nothing where the user chooses them."""
    return {key for form in forms if form.get("additionalProperties") is False for key in form["properties"]}


def words_of(forms):
    return {word for form in forms for word in form.get("enum", []) if isinstance(word, str) and not word.isdigit()}


SCENARIO, CATALOG = Schema("scenario"), Schema("catalog")
PLACES = {"scenario": dict(SCENARIO.walk(SCENARIO.root)), "parts": dict(CATALOG.walk(CATALOG.root["else"])),
          "recipe": dict(CATALOG.walk(CATALOG.root["then"]))}
