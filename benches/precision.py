#!/usr/bin/env python3
"""Shows what `promptflow check` finds in folders of prompts, and what a change added or removed.

    benches/precision.py prompts/                                findings per rule
    benches/precision.py prompts/ --sample 20 --rule filler      a seeded sample to read
    benches/precision.py prompts/ --save before.json             keep this run
    benches/precision.py prompts/ --against before.json          compare with a kept run, or with another binary

Counts cannot tell a defect from a false alarm. Read the sample, and ask of each finding: would the author fix this?
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import asdict, dataclass
from pathlib import Path

SAVED_VERSION = 1
FILES_PER_CALL = 500
PLACES_SHOWN = 4
LINE_WIDTH = 200


@dataclass(frozen=True, order=True)
class Finding:
    rule: str
    path: str
    places: tuple[tuple[int, int], ...]
    severity: str
    message: str

    @property
    def identity(self) -> tuple[object, ...]:
        """Leaves out the message, so that rewording one is no change."""
        return self.rule, self.path, self.places, self.severity


@dataclass
class Run:
    prompts: int
    failed: int
    findings: list[Finding]


def check(binary: Path, targets: list[Path]) -> Run:
    """Runs in an empty folder, so that no config applies."""
    prompts = []
    with tempfile.TemporaryDirectory() as empty:
        for start in range(0, len(targets), FILES_PER_CALL):
            batch = map(str, targets[start : start + FILES_PER_CALL])
            command = [str(binary.resolve()), "check", "--format", "json", *batch]
            done = subprocess.run(command, cwd=empty, capture_output=True, encoding="utf-8", check=False)
            if done.returncode not in (0, 1):
                sys.exit(f"{binary} exited with {done.returncode}: {done.stderr.strip()}")
            prompts += json.loads(done.stdout)["prompts"]
        findings = [
            Finding(
                finding["rule"],
                os.path.normpath(Path(empty).resolve() / prompt["path"]),
                tuple((place["line"], place["column"]) for place in finding["locations"]),
                finding["severity"],
                finding["message"],
            )
            for prompt in prompts
            for finding in prompt["findings"]
        ]
    return Run(len(prompts), sum(not prompt["passed"] for prompt in prompts), sorted(findings))


def save(run: Run, path: Path) -> None:
    path.write_text(json.dumps({"version": SAVED_VERSION, **asdict(run)}), encoding="utf-8")


def load(path: Path) -> Run:
    saved = json.loads(path.read_text(encoding="utf-8"))
    if saved.get("version") != SAVED_VERSION:
        sys.exit(f"{path} is not a run that --save wrote")
    findings = [Finding(**{**f, "places": tuple(map(tuple, f["places"]))}) for f in saved["findings"]]
    return Run(saved["prompts"], saved["failed"], findings)


def every_file(folders: list[Path]) -> list[Path]:
    files = (path for folder in folders for path in ([folder] if folder.is_file() else folder.rglob("*")))
    return sorted(path for path in files if path.is_file() and ".git" not in path.parts)


def missing_from(others: list[Finding], findings: list[Finding]) -> list[Finding]:
    known = {finding.identity for finding in others}
    return [finding for finding in findings if finding.identity not in known]


def show(finding: Finding, context: int, mark: str = "") -> None:
    print(f"\n{mark}{finding.path}: {finding.rule}: {finding.message}")
    # These lines would show the secret or the personal value that the report masks.
    if finding.rule in ("credential", "personal-data") or not Path(finding.path).is_file():
        print("  at", ", ".join(f"{line}:{column}" for line, column in finding.places))
        return
    lines = Path(finding.path).read_bytes().decode(errors="replace").split("\n")
    for line, column in finding.places[:PLACES_SHOWN]:
        for number in range(max(1, line - context), min(len(lines), line + context) + 1):
            start = max(0, column - LINE_WIDTH // 2) if number == line else 0
            text = "".join(c if c.isprintable() else " " for c in lines[number - 1][start : start + LINE_WIDTH])
            print(f"  {number:5}{'>' if number == line else ' '} {text.rstrip()}")


def print_table(run: Run, columns: dict[str, list[Finding]]) -> None:
    counts = {title: Counter(finding.rule for finding in findings) for title, findings in columns.items()}
    print(f"\n{'rule':24}" + "".join(f"{title:>10}" for title in counts))
    for rule in sorted(set().union(*counts.values())):
        print(f"{rule:24}" + "".join(f"{count[rule]:10}" for count in counts.values()))
    print(f"\n{run.prompts} prompts, {run.failed} failed, {len(run.findings)} findings of all rules")


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folders", nargs="+", type=Path, help="folders or files")
    default_binary = os.environ.get("PROMPTFLOW", "target/release/promptflow")
    parser.add_argument("--binary", type=Path, default=default_binary, help="default: $PROMPTFLOW or the release build")
    parser.add_argument("--every-file", action="store_true", help="read every file, and not only those that are found")
    parser.add_argument("--rule", type=lambda rules: rules.split(","), help="only these rules, separated by commas")
    parser.add_argument("--sample", type=int, help="show this many findings, or this many of the changes")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--context", type=int, default=0, help="lines to show around each place")
    parser.add_argument("--save", type=Path, metavar="FILE.json", help="keep this run")
    parser.add_argument("--against", type=Path, metavar="FILE.json|BINARY", help="show what was added and removed")
    args = parser.parse_args()
    for path in (args.binary, args.against, *args.folders):
        if path and not path.exists():
            parser.error(f"{path} does not exist")
    return args


def main() -> None:
    args = arguments()
    folders = [folder.resolve() for folder in args.folders]
    targets = every_file(folders) if args.every_file else folders

    def chosen(run: Run) -> list[Finding]:
        return [finding for finding in run.findings if not args.rule or finding.rule in args.rule]

    def sample(findings: list[Finding], size: int) -> list[Finding]:
        return sorted(random.Random(args.seed).sample(findings, min(size, len(findings))))

    run = check(args.binary, targets)
    columns = {"findings": chosen(run)}
    if args.against:
        before = chosen(load(args.against) if args.against.suffix == ".json" else check(args.against, targets))
        columns |= {"added": missing_from(before, chosen(run)), "removed": missing_from(chosen(run), before)}
        for mark, changes in (("+ ", columns["added"]), ("- ", columns["removed"])):
            for finding in sample(changes, len(changes) if args.sample is None else args.sample):
                show(finding, args.context, mark)
    else:
        for finding in sample(chosen(run), args.sample or 0):
            show(finding, args.context)
    print_table(run, columns)
    if args.save:
        save(run, args.save)


if __name__ == "__main__":
    main()
