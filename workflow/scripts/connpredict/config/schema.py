"""Check a config against the schema, and fill in its defaults."""

import copy
import json
from pathlib import Path
from typing import Any

import yaml
from jsonschema import Draft202012Validator, ValidationError

from connpredict.errors import InputError, suggest
from connpredict.records import Settings

_TYPE_NAMES = {
    "array": "a list such as [a, b]",
    "boolean": "true or false",
    "integer": "a whole number",
    "null": "empty",
    "number": "a number",
    "object": "a block of keys",
    "string": "text",
}


def load_schema(folder: Path) -> Settings:
    """config.yaml, with each `$ref` replaced by the file that it names."""

    def inline(node: Any) -> Any:
        if not isinstance(node, dict):
            return node
        if "$ref" in node:
            return inline(yaml.safe_load((folder / node["$ref"]).read_text(encoding="utf-8")))
        return {key: inline(value) for key, value in node.items() if key != "$schema"}

    return inline({"$ref": "config.yaml"})


def checked(config: Settings, schema: Settings) -> Settings:
    plain = json.loads(json.dumps(config, default=str))  # YAML keys may be numbers or booleans
    errors = list(Draft202012Validator(schema).iter_errors(plain))
    if errors:
        # A misspelt key often leaves a required one missing: name the cause, not its effect.
        error = min(errors, key=lambda error: error.validator != "additionalProperties")
        place = ".".join(map(str, error.absolute_path)) or "the top level"
        raise InputError(f"Config, at {place}: {_explain(error)}")
    _fill_defaults(plain, schema)
    return plain


def _explain(error: ValidationError) -> str:
    rule: Any = error.validator_value
    value: Any = error.instance
    schema: Any = error.schema
    match error.validator:
        case "additionalProperties":
            known = schema.get("properties", {})
            wrong = next(key for key in value if key not in known)
            return f"unknown key '{wrong}'. {suggest(wrong, known)}"
        case "required":
            missing = next(key for key in rule if key not in value)
            about = schema["properties"][missing].get("description", "")
            return f"the key '{missing}' is missing. Add it. {about}"
        case "enum":
            return f"'{value}' isn't known. {suggest(str(value), map(str, rule))}"
        case "type":
            types = [rule] if isinstance(rule, str) else rule
            return f"found {value!r}. Write {', or '.join(_TYPE_NAMES[name] for name in types)}."
        case "pattern" if "propertyNames" in error.absolute_schema_path:
            return f"'{value}' can't be a name. Use letters, digits, _ and -."
    return f"{error.message}. {schema.get('description', '')}"


def _fill_defaults(value: Any, schema: Any) -> None:
    if not isinstance(schema, dict):
        return
    if isinstance(value, list):
        for item in value:
            _fill_defaults(item, schema.get("items"))
    elif isinstance(value, dict):
        known = schema.get("properties", {})
        for key, rule in known.items():
            if key not in value and "default" in rule:
                value[key] = copy.deepcopy(rule["default"])
        for key, item in value.items():
            _fill_defaults(item, known.get(key, schema.get("additionalProperties")))
