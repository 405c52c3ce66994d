"""Checks `ttt-engine solve` against public data sets of tic-tac-toe boards.

Usage: outside_boards.py ENGINE FOLDER
"""

import json
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

UCI_FILES = ["header.csv", "numeric.csv", "plain.data", "quoted.csv", "weka.arff"]
UCI_WINNERS = {"x": 626, "o": 316, "draw": 16}


def solve(engine: str, *args: str, text: str = "") -> list[dict[str, Any]]:
    command = [engine, "solve", "--json", *args]
    output = subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True)
    return [json.loads(line) for line in output.stdout.splitlines()]


def uci_faults(engine: str, folder: Path) -> Iterator[str]:
    """Each spelling of the endgame data set holds the same 958 finished games, begun by X."""
    boards: set[str] = set()
    for name in UCI_FILES:
        answers = solve(engine, "--batch", str(folder / name))
        winners = Counter(answer["winner"] for answer in answers)
        if winners != UCI_WINNERS:
            yield f"{name}: {dict(winners)}"
        for answer in answers:
            boards.add(answer["position"])
            if not answer["finished"] or "x" not in answer["openers"]:
                yield f"{name}: {answer}"
    if len(boards) != sum(UCI_WINNERS.values()):
        yield f"the files hold {len(boards)} different boards"


def leaves(group: dict[str, Any]) -> Iterator[dict[str, Any]]:
    for case in group["cases"]:
        yield from leaves(case) if "cases" in case else [case]


def state(answer: dict[str, Any]) -> str:
    if "x" not in answer["openers"]:
        return "error"
    if not answer["finished"]:
        return "ongoing"
    return "draw" if answer["winner"] == "draw" else "win"


def exercism_faults(engine: str, file: Path) -> Iterator[str]:
    """A case expects an error where no game begun by X reaches its board."""
    cases = list(leaves(json.loads(file.read_text(encoding="utf-8"))))
    replaced = {case.get("reimplements") for case in cases}
    for case in cases:
        if case["uuid"] in replaced:
            continue
        expected = case["expected"] if isinstance(case["expected"], str) else "error"
        rows: list[str] = case["input"]["board"]
        for text in [json.dumps(rows), "\n".join(rows)]:
            [answer] = solve(engine, "--file", "-", text=text)
            is_read = answer["position"].startswith("/".join(rows).replace(" ", ".") + " ")
            if not is_read or state(answer) != expected:
                yield f"{case['description']}: {answer}"


def main() -> None:
    engine, folder = sys.argv[1], Path(sys.argv[2])
    faults = [
        *uci_faults(engine, folder / "uci"),
        *exercism_faults(engine, folder / "exercism.json"),
    ]
    if faults:
        sys.exit("\n".join(faults))
    print("The UCI and Exercism boards are all read and judged rightly.")


if __name__ == "__main__":
    main()
