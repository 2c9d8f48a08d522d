"""Holds the tests' stand-in for GitHub to GitHub's OpenAPI description.

    npm install @octokit/openapi && pip install openapi-schema-validator
    description=node_modules/@octokit/openapi/generated/api.github.com.json
    python tests/ci/replies.py $description --write-shapes fixtures/github/shapes.json
    GITHUB_EXCHANGES=$PWD/exchanges.jsonl cargo test --test ci
    python tests/ci/replies.py $description --check exchanges.jsonl
"""

import argparse
import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from openapi_schema_validator import OAS30Validator

SHAPES = [
    "artifact",
    "issue-comment",
    "pull-request",
    "pull-request-review",
    "pull-request-simple",
    "simple-user",
    "workflow-run",
]
PLAIN_VALUES = {"array": [], "boolean": False, "integer": 1, "number": 1, "string": ""}


class Description:
    def __init__(self, file: Path) -> None:
        self.document = json.loads(file.read_text(encoding="utf-8"))

    def resolve(self, node: Any) -> Any:
        while "$ref" in node:
            _, section, kind, name = node["$ref"].split("/")
            node = self.document[section][kind][name]
        return node

    def least(self, schema: Any) -> Any:
        """The smallest value that a schema allows."""
        schema = self.resolve(schema)
        if schema.get("nullable"):
            return None
        if "enum" in schema:
            return schema["enum"][0]
        if schema["type"] == "object":
            return {key: self.least(schema["properties"][key]) for key in schema.get("required", [])}
        return PLAIN_VALUES[schema["type"]]

    def operation(self, method: str, path: str) -> Any:
        for template, methods in self.document["paths"].items():
            if method in methods and re.fullmatch(re.sub(r"\{\w+\}", "[^/]+", template), path):
                return methods[method]
        return None

    def faults(self, exchange: Any) -> Iterator[str]:
        path, _, query = exchange["url"].partition("?")
        operation = self.operation(exchange["method"].lower(), path)
        if operation is None:
            yield "no such operation"
            return
        known = {self.resolve(parameter)["name"] for parameter in operation["parameters"]}
        yield from (f"no parameter {name}" for name in re.findall(r"(\w+)=", query) if name not in known)
        yield from self.misfits(operation.get("requestBody", {}), exchange["request"])
        response = operation["responses"].get(str(exchange["status"]))
        if response is not None:
            yield from self.misfits(response, exchange["reply"])
        elif exchange["status"] < 400:
            yield f"no status {exchange['status']}"
        else:
            # Rate limits and outages can answer any request, so the description leaves them out.
            yield from self.misfits({"$ref": "#/components/responses/forbidden"}, exchange["reply"])

    def misfits(self, message: Any, body: Any) -> Iterator[str]:
        content = self.resolve(message).get("content", {}).get("application/json")
        if content:
            validator = OAS30Validator({**content["schema"], "components": self.document["components"]})
            yield from (f"{error.json_path}: {error.message[:200]}" for error in validator.iter_errors(body))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("description", type=Path)
    job = parser.add_mutually_exclusive_group(required=True)
    job.add_argument("--write-shapes", type=Path)
    job.add_argument("--check", type=Path)
    arguments = parser.parse_args()
    description = Description(arguments.description)

    if arguments.write_shapes:
        shapes = {name: description.least({"$ref": f"#/components/schemas/{name}"}) for name in SHAPES}
        lines = ",\n".join(f"{json.dumps(name)}: {json.dumps(shape)}" for name, shape in shapes.items())
        arguments.write_shapes.write_text(f"{{\n{lines}\n}}\n", encoding="utf-8")
        return 0
    exchanges = [json.loads(line) for line in set(arguments.check.read_text(encoding="utf-8").splitlines())]
    faults = {f"{it['method']} {it['url']}: {fault}" for it in exchanges for fault in description.faults(it)}
    print(*sorted(faults), f"{len(exchanges)} exchanges, {len(faults)} faults", sep="\n")
    return 1 if faults or not exchanges else 0


if __name__ == "__main__":
    sys.exit(main())
