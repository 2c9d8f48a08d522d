#!/usr/bin/env python3
"""Times the language server from an edit being sent to its diagnostics being read."""

from __future__ import annotations

import argparse
import json
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any

TARGET_MS = 10.0
TARGET_KB = 20

SECTIONS = {
    "English": """## Queue {n}

When a ticket about product {n} arrives, read its history first. Answer in at most {n} sentences.

1. Check whether order {n} has shipped.
2. If it has not, offer a refund as appropriate.
4. Never promise a date for warehouse {n}.

<example>
{{"queue": {n}, "reply": "Your order ships tomorrow."}}
</example>

""",
    "Japanese": """## 窓口{n}

製品{n}についての問い合わせが届いたら、まず履歴を読んでください。回答は{n}文以内にしてください。

1. 注文{n}が発送済みかを確認します。
2. 未発送なら、適宜返金を案内します。
4. 倉庫{n}の出荷日は約束しないでください。

""",
}


class Server:
    """A running `promptflow lsp`."""

    def __init__(self, stdin: IO[bytes], stdout: IO[bytes]) -> None:
        self.stdin, self.stdout = stdin, stdout

    def send(self, method: str, params: object, **more: object) -> None:
        message = {"jsonrpc": "2.0", "method": method, "params": params, **more}
        body = json.dumps(message, ensure_ascii=False).encode()
        self.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.stdin.flush()

    def receive(self) -> dict[str, Any]:
        length = int(self.stdout.readline().split(b":")[1])
        self.stdout.readline()
        message: dict[str, Any] = json.loads(self.stdout.read(length))
        return message


def prompt(section: str, kilobytes: int) -> str:
    sections, size = ["You answer support tickets. Reply in plain text.\n\n"], 0
    while size < kilobytes * 1024:
        sections.append(section.format(n=len(sections)))
        size += len(sections[-1].encode())
    return "".join(sections)


def time_edits(server: Server, uri: str, text: str, edits: int) -> tuple[list[float], int]:
    """The milliseconds that each edit took, and how many diagnostics the last one gave."""
    document = {"uri": uri, "languageId": "markdown", "version": 0, "text": text}
    server.send("textDocument/didOpen", {"textDocument": document})
    published = server.receive()["params"]
    times = []
    for version in range(1, edits + 1):
        change = {
            "textDocument": {"uri": uri, "version": version},
            "contentChanges": [{"text": f"{text}Sign as agent {version}.\n"}],
        }
        started = time.perf_counter()
        server.send("textDocument/didChange", change)
        published = server.receive()["params"]
        times.append((time.perf_counter() - started) * 1000)
        if published["version"] != version or not published["diagnostics"]:
            sys.exit("the server did not check the edit")
    return times, len(published["diagnostics"])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", default=os.environ.get("PROMPTFLOW", "target/release/promptflow"))
    parser.add_argument("--edits", type=int, default=200)
    args = parser.parse_args()

    met = True
    pipe = subprocess.PIPE
    with TemporaryDirectory() as folder, subprocess.Popen([args.binary, "lsp"], stdin=pipe, stdout=pipe) as process:
        assert process.stdin and process.stdout
        root, server = Path(folder), Server(process.stdin, process.stdout)
        (root / "promptflow.yaml").write_text("check: {include: [prompts], max_tokens: 1000000}\n")
        server.send("initialize", {"capabilities": {}, "rootUri": root.as_uri()}, id=1)
        server.receive()
        print("| Prompt | Diagnostics | Median | 95th percentile |\n|---|---|---|---|")
        for kilobytes in (2, TARGET_KB, 10 * TARGET_KB):
            for language, section in SECTIONS.items():
                uri = (root / "prompts" / f"{language}-{kilobytes}.md").as_uri()
                times, found = time_edits(server, uri, prompt(section, kilobytes), args.edits)
                median, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
                print(f"| {kilobytes} KB, {language} | {found} | {median:.1f} ms | {slow:.1f} ms |")
                met &= kilobytes != TARGET_KB or slow < TARGET_MS
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
