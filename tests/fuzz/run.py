#!/usr/bin/env python3
"""Fuzzes each target, or those that are named, in 1 GiB: run.py SECONDS [TARGET...]."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent


def seeds(target: str) -> list[bytes]:
    """The first inputs: the lines of seeds/TARGET.txt, unescaped, and the tests' own cases."""
    found = [
        line.decode("unicode_escape").encode("latin-1")
        for file in HERE.glob(f"seeds/{target}.txt")
        for line in file.read_bytes().splitlines()
    ]
    if target == "frames":
        for file in ROOT.glob("protocol/src/wire/golden/*.hex"):
            found += map(bytes.fromhex, [file.read_text(), *file.read_text().split()])
    if target == "readers":
        for file in ROOT.glob("server/fixtures/reading/*"):
            if file.suffix == ".jsonl":
                found += (
                    json.loads(case).get("text", "").encode()
                    for case in file.read_bytes().splitlines()
                )
            else:
                found.append(file.read_bytes())
    return found


def fuzz(target: str, seconds: int) -> int:
    """Adds the seeds to what earlier runs have grown, fuzzes, and gives the exit status."""
    corpus = HERE / "corpus" / target
    corpus.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds(target)):
        (corpus / f"seed-{number}").write_bytes(seed)
    build = [
        "--fuzz-dir",
        str(HERE),
        "--target-dir",
        "target/fuzz",
        "--sanitizer=none",
        "--codegen-units=16",
    ]
    limits = [f"-max_total_time={seconds}", "-rss_limit_mb=1024", "-timeout=10", "-max_len=4096"]
    return subprocess.call(["cargo", "fuzz", "run", *build, target, "--", *limits], cwd=ROOT)


if __name__ == "__main__":
    if len(sys.argv) <= 1:
        sys.exit(__doc__)
    shutil.copy(ROOT / "Cargo.lock", HERE)
    targets = sys.argv[2:] or sorted(file.stem for file in HERE.glob("targets/*.rs"))
    sys.exit(any(fuzz(target, int(sys.argv[1])) for target in targets))
