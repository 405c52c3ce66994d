"""Prints the licences of the crates in a build, given cargo's JSON messages on stdin."""

import json
import sys
import tomllib
from collections import defaultdict
from pathlib import Path

NOTICES = ("LICEN", "UNLICEN", "COPYING", "COPYRIGHT", "NOTICE")


def main() -> None:
    messages = map(json.loads, sys.stdin)
    manifests = {
        Path(message["manifest_path"])
        for message in messages
        if message["reason"] == "compiler-artifact" and message["package_id"].startswith("registry")
    }
    print("ttt's programs are built with these crates, with Rust's standard library (MIT OR")
    print("Apache-2.0), and with SQLite (public domain). The crates' notices follow the list.\n")
    # Many crates have the very same notice, which is printed once.
    crates_by_notice: dict[str, list[str]] = defaultdict(list)
    for manifest in sorted(manifests):
        package = tomllib.loads(manifest.read_text("utf-8"))["package"]
        crate = f"{package['name']} {package['version']}"
        print(f"{crate}: {package['license']}", package.get("repository", ""))
        for file in sorted(manifest.parent.iterdir()):
            if file.is_file() and file.name.upper().startswith(NOTICES):
                crates_by_notice[file.read_text("utf-8").strip()].append(crate)
    for notice, crates in crates_by_notice.items():
        print(f"\n{'=' * 80}\n{', '.join(crates)}\n\n{notice}")


if __name__ == "__main__":
    main()
