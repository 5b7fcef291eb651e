"""The kinds of value that scenarios and catalogs share, as people type them, and the ways to put them together."""
import re
from typing import Any

Schema = dict[str, Any]
Keys = dict[str, tuple[Schema, str]]  # a key's value, and its description

DEFINITIONS: dict[str, Schema] = {}
MOST_GPUS = 4_000_000
MOST_PORTS = 65_536


def define(name: str, schema: Schema) -> Schema:
    DEFINITIONS[name] = schema
    return {"$ref": f"#/definitions/{name}"}


def either(*schemas: Schema) -> Schema:
    return {"anyOf": list(schemas)}


def mapping(keys: Keys, *required: str) -> Schema:
    """A key with nothing under it, as when its lines are commented out, is an empty mapping."""
    return {"type": "object" if required else ["object", "null"],
            "properties": {key: {"description": text, **value} for key, (value, text) in keys.items()},
            **({"required": list(required)} if required else {}), "additionalProperties": False}


def named(value: Schema) -> Schema:
    """A mapping whose keys the user chooses."""
    return {"type": ["object", "null"], "additionalProperties": value}


def sequence(item: Schema) -> Schema:
    return {"type": "array", "items": item}


def one_or_more(item: Schema) -> Schema:
    return either(item, sequence(item))


def both_cases(letter: re.Match[str]) -> str:
    return f"[{letter[0]}{letter[0].upper()}]"


def text_like(pattern: str, *examples: str) -> Schema:
    """JSON Schema has no flag for any letter case, so each letter becomes a class of two."""
    parts = re.split(r"(\[[^]]*\]|\\.)", pattern)
    parts[::2] = [re.sub("[a-z]", both_cases, part) for part in parts[::2]]
    return {"type": "string", "pattern": f"^({''.join(parts)})$", **({"examples": list(examples)} if examples else {})}


def word(*words: str) -> Schema:
    """An editor offers the list; the pattern lets other spellings pass."""
    return either({"enum": list(words)}, text_like("|".join(words).replace("-", "[-_ ]?")))


NUMBER = r"\+?[0-9.][0-9.,_'’   ]*(e[-+]?[0-9]+)?"
BARE: Schema = {"type": "number", "minimum": 0}


def typed(pattern: str, *examples: str) -> Schema:
    """Text with the wide characters of East Asian keyboards passes unchecked."""
    return text_like(f"{pattern}|.*[！-～].*", *examples)


def quantity(name: str, units: str, *examples: str) -> Schema:
    """Where the unit may be left out, the value may be a number."""
    text = typed(rf"{NUMBER}\s*({units})", *examples)
    return define(name, either(BARE, text) if re.fullmatch(units, "") else text)


TYPED_COUNT = define("typed_count", typed(rf"{NUMBER}\s*(k|m|thousand|million)?"))


def whole(least: int, most: int) -> Schema:
    return either({"type": "integer", "minimum": least, "maximum": most}, TYPED_COUNT)


TEXT = define("text", {"type": ["string", "number", "boolean"]})
NAME = define("name", {"type": ["string", "number"]})
NAMES = define("names", one_or_more(NAME))
PATTERN = define("pattern", {"type": "string", "minLength": 1})
FLAG = define("flag", either({"type": "boolean"}, text_like("true|yes|on|false|no|off")))
OFF = define("off", either({"const": False}, text_like("false|no|off", "off")))
AUTO = define("auto", text_like("auto", "auto"))
FORMAT = define("format", {"enum": [1, "1"]})
SPEED = quantity("speed", "(m|mega|g|giga|t|tera)? ?(bits?|be?|e)?(/s|/sec|ps)?", "400G", "800G", "1.6T")
LENGTH = quantity("length",
                  r"(mm|cm|km|m|(milli|centi|kilo)?met(er|re)s?|ft\.?|feet|foot|in\.?|inch|inches|['’′\"”″])?",
                  "2.7 m", "9 ft")
POWER = quantity("power", "(k|m|g)?w|(kilo|mega|giga)?watts?", "940 W", "40 kW")
WEIGHT = quantity("weight", "g|kgs?|kilograms?|lbs?|pounds?", "24 kg")
LOSS = quantity("loss", "(db)?", "0.35 dB")
DELAY = quantity("delay", "ns|[uUµμ]s", "850 ns")
DURATION = quantity("duration", "s|secs?|seconds?|mins?|minutes?|h|hrs?|hours?|mh|d|days?|w|wks?|weeks?|mo|months?|"
                    "y|yrs?|years?", "10 min", "30 d", "36 months")
BYTES = quantity("bytes", "(k|m|g|t|p)?i?b|k|m|g", "80 GB")
BYTE_RATE = quantity("byte_rate", "(k|m|g|t|p)?i?(b/s|bps)", "366 GB/s")
SHARE = define("share", either({"const": 0}, typed(rf"0|{NUMBER}\s*(%|percent)", "2%")))
RATIO = define("ratio", either(BARE, typed(rf"{NUMBER}((:|to )\s*{NUMBER})?", "1:1", "2:1", "3:1")))
# These have too many forms to spell out, so a digit is all that is asked of them.
DATE = define("date", text_like(".*[0-9]{4}.*", "2027-03-01"))
AMOUNT = define("amount", either(BARE, typed(".*[0-9].*")))
PRICE = define("price", either(AMOUNT, text_like("unknown", "unknown")))
LEAD_TIME = define("lead_time", either({"const": 0}, text_like("(in )?stock|0|[0-9].*[a-zA-Z]", "12 weeks", "stock")))
LENGTHS = define("lengths", one_or_more(either(LENGTH, text_like("[0-9].* to [0-9].*", "5 to 50 by 5"))))
CURRENCY = define("currency", text_like(r"[a-zA-Z]{3}|(us)?\$|€|£", "USD", "EUR"))
GPUS = define("gpus", whole(1, MOST_GPUS))
PORTS = define("ports", whole(1, MOST_PORTS))
UNITS = define("rack_units", whole(1, 100))
PIECES = define("pieces", whole(1, 1_000_000))
PROTOCOL = define("protocol", word("ethernet", "infiniband"))
PRICE_BASIS = define("price_basis", word("estimate", "list", "quote"))

PORT_NAMES: Keys = {
    "whole": (PATTERN, "The pattern for a cage that is one port"),
    "split": (PATTERN, "The pattern for a port of a cage that is split"),
    "quad": (PATTERN, "The pattern for a port of a cage that is split in four, if that differs"),
    "management": (PATTERN, "The pattern for a management port"),
}

MODEL_SHAPE: Keys = {
    "layers": (whole(0, 1_000), "Transformer layers"),
    "hidden": (whole(0, 131_072), "The hidden size"),
    "feed_forward": (whole(0, 1_000_000), "The inner size of a dense layer"),
    "heads": (whole(0, 4_096), "Attention heads"),
    "kv_heads": (whole(0, 4_096), "Key and value heads; by default as many as `heads`"),
    "head_size": (whole(0, 4_096), "By default `hidden` over `heads`"),
    "vocabulary": (whole(0, 10_000_000), "Tokens in the vocabulary"),
    "experts": (whole(0, 8_192), "Routed experts in a layer"),
    "experts_per_token": (whole(0, 8_192), "Experts that each token is routed to"),
    "expert_size": (whole(0, 262_144), "The inner size of an expert; by default `feed_forward`"),
    "shared_expert_size": (whole(0, 1_000_000), "The inner size of all shared experts together"),
    "dense_layers": (whole(0, 1_000), "Layers that have no experts"),
    "kv_rank": (whole(0, 131_072), "Of latent attention: the rank of keys and values"),
    "query_rank": (whole(0, 131_072), "Of latent attention: the rank of queries"),
    "rope_size": (whole(0, 4_096), "Of latent attention: the rotary part of a head"),
    "gated": (FLAG, "Whether the feed-forward block has a gate"),
    "tied": (FLAG, "Whether input and output share one embedding"),
}
