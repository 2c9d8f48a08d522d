#!/usr/bin/env python3
"""Times every job as a whole process, at a usual size and at ten times that, on inputs that it generates.

A job whose time grows by much more than ten has a fault. benches/editor.py times the language server.
"""

from __future__ import annotations

import argparse
import json
import os
import random
import re
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from textwrap import indent

TOOLS = Path(__file__).resolve().parent.parent / "fixtures/results/tools"

# Lays its input out in a folder at a scale, and gives promptflow's arguments.
Job = Callable[[Path, int], list[str]]


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def prose(seed: int, japanese: bool = False) -> str:
    """About 3 KB of instructions, with one finding."""
    pick = random.Random(seed).choice
    if japanese:
        nouns = ["注文番号", "配送先", "請求額", "返品理由", "在庫数", "担当者", "支払方法"]
        lines = [f"- 窓口{n}では、{pick(nouns)}と{pick(nouns)}を先に確認してください。" for n in range(36)]
    else:
        nouns = ["order number", "address", "invoice total", "reason for return", "stock level", "courier"]
        lines = [f"- At desk {n}, confirm the {pick(nouns)} before you quote the {pick(nouns)}." for n in range(40)]
    return "\n".join(["You answer the customers of [INSERT SHOP NAME].", "", "## Rules", *lines, ""])


HOSTS: dict[str, Callable[[str], str]] = {
    "a.md": lambda text: text,
    "a.j2": lambda text: text + "{% if name %}Greet {{ name }}.{% endif %}\n",
    "a.hbs": lambda text: text + "{{#if name}}Greet {{name}}.{{/if}}\n",
    "a.liquid": lambda text: text + "{% if name %}Greet {{ name | upcase }}.{% endif %}\n",
    "a.prompty": lambda text: f"---\nname: a\n---\nsystem:\n{text}",
    "a.prompt": lambda text: f'---\nmodel: a\n---\n{{{{role "system"}}}}\n{text}',
    "a.prompt.yml": lambda text: f"messages:\n  - role: system\n    content: |\n{indent(text, ' ' * 6)}",
    "a.json": lambda text: json.dumps([{"role": "system", "content": text}], ensure_ascii=False),
    "a.toml": lambda text: f'prompt = """\n{text}"""\n',
    "a.py": lambda text: f'SYSTEM_PROMPT = """{text}"""\n' + "def double(x):\n    return [x * 2]\n" * 100,
    "a.ts": lambda text: f"const systemPrompt = `{text}`;\n" + "{ const double = (x: number) => [x * 2]; }\n" * 100,
}


def prompts(name: str, report: str, japanese: bool, folder: Path, scale: int) -> list[str]:
    for index in range(100 * scale):
        write(folder / f"prompts/{index}{name}", HOSTS[name](prose(index, japanese)))
    return ["check", "--format", report]


def repository(flags: list[str], folder: Path, scale: int) -> list[str]:
    """10,000 files for each unit of scale, of which one in a hundred is a prompt, and one is edited."""
    for index in range(10_000 * scale):
        source = (f"src/{index // 100}/{index}.py", f"def twice(x):\n    return x * {index}\n")
        path, text = source if index % 100 else (f"prompts/{index}.md", prose(index))
        write(folder / path, text)
    git = ["git", "-c", "user.name=bench", "-c", "user.email=bench@example.com", "-c", "gc.auto=0"]
    for step in (["init", "-q"], ["add", "."], ["commit", "-qm", "Start"]):
        subprocess.run([*git, *step], cwd=folder, check=True)
    write(folder / "prompts/0.md", prose(1))
    return ["check", *flags]


def repeated(text: str, suffix: str, times: int) -> str:
    """A tool's file with its rows repeated."""
    if suffix == ".jsonl":
        return text * times
    if suffix == ".csv":
        header, rows = text.split("\n", 1)
        return f"{header}\n{rows * times}"
    if suffix == ".xml":
        return re.sub(r"<testsuite .*</testsuite>", lambda suites: suites[0] * times, text, flags=re.DOTALL)
    document = json.loads(text)
    holder = document.get("results") or document.get("testRunData") or document
    holder[next(key for key in ("results", "testCases", "cases", "rows") if key in holder)] *= times
    return json.dumps(document, indent=2)


def results(name: str, flags: list[str], folder: Path, scale: int) -> list[str]:
    """2 MB for each unit of scale."""
    text = (TOOLS / name).read_text(encoding="utf-8")
    write(folder / name, repeated(text, Path(name).suffix, 2_000_000 * scale // len(text)))
    return ["gate", name, *flags]


def own_results(arguments: list[str], folder: Path, scale: int) -> list[str]:
    """1,000 cases for each unit of scale, each run three times."""
    header = {"promptflow": 1, "started": "2027-01-01T00:00:00Z"}
    inputs = [f"Where is parcel {random.Random(n).getrandbits(96):x}?" for n in range(1000 * scale)]
    rows = [{"case": f"c{n}", "verdict": n % 9 > 0, "input": text} for n, text in enumerate(inputs)] * 3
    write(folder / "results.jsonl", "".join(json.dumps(row) + "\n" for row in [header, *rows]))
    cases = [{"id": f"c{n}", "input": text, "required": ["30 days"]} for n, text in enumerate(inputs)]
    write(folder / "cases.yaml", json.dumps({"cases": cases}, indent=1))
    outputs = [{"case": row["case"], "output": "It comes within 30 days, by courier."} for row in rows]
    write(folder / "outputs.jsonl", "".join(json.dumps(output) + "\n" for output in outputs))
    return arguments


def jobs() -> dict[str, Job]:
    table: dict[str, Job] = {f"check {name[1:]}": partial(prompts, name, "json", False) for name in HOSTS}
    table["check Japanese"] = partial(prompts, "a.md", "json", True)
    for report in ("text", "markdown", "github", "sarif", "junit", "gitlab", "html"):
        table[f"check as {report}"] = partial(prompts, "a.md", report, False)
    table["discovery"] = partial(repository, [])
    table["check --base"] = partial(repository, ["--base", "HEAD"])
    with_verdicts = ["promptfoo.json", "promptfoo.jsonl", "promptfoo.csv", "promptfoo.junit.xml", "pytest.xml"]
    for name in [*with_verdicts, "deepeval.json", "pydantic-evals.json", "azure.json"]:
        table[f"gate {name}"] = partial(results, name, [])
    for name in ("ragas.csv", "ragas.jsonl", "langsmith.csv", "samples_support_mc.jsonl"):
        table[f"gate {name}"] = partial(results, name, ["--metric", "any>=0"])
    for report in ("text", "json", "markdown", "junit", "html"):
        table[f"gate as {report}"] = partial(own_results, ["gate", "results.jsonl", "--format", report])
    table["grade"] = partial(own_results, ["grade", "cases.yaml", "outputs.jsonl"])
    table["audit"] = partial(own_results, ["audit", "results.jsonl"])
    return table


def milliseconds(program: Path, job: Job, scale: int) -> float:
    """The best of three runs."""
    with TemporaryDirectory() as folder:
        command = [str(program), *job(Path(folder), scale)]
        times = []
        for _ in range(3):
            start = time.perf_counter()
            done = subprocess.run(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=False)
            times.append(time.perf_counter() - start)
            if done.returncode not in (0, 1):
                sys.exit(f"{' '.join(command)} judged nothing: {done.stderr.decode()}")
        return min(times) * 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="?", default="", help="a pattern for the names of the jobs to run")
    parser.add_argument("--binary", type=Path, default=os.environ.get("PROMPTFLOW", "target/release/promptflow"))
    args = parser.parse_args()
    print("| Job | Usual size | Ten times that | Growth |\n|---|--:|--:|--:|")
    for name, job in jobs().items():
        if re.search(args.only, name):
            small, large = (milliseconds(args.binary.resolve(), job, scale) for scale in (1, 10))
            print(f"| {name} | {small:.0f} ms | {large:.0f} ms | {large / small:.1f} |", flush=True)


if __name__ == "__main__":
    main()
