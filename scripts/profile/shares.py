#!/usr/bin/env python3
"""Samples a running ttt-server with perf, and prints where its time goes: shares.py PID SECONDS."""

import re
import subprocess
import sys
import tempfile
from collections import Counter

# A sample belongs to the first part whose pattern is in its thread's name or its innermost frame,
# or, for the kernel, anywhere in its stack.
PARTS = {
    "sockets": r"sys_(sendto|recvfrom|epoll)|__send|__libc_recv|epoll_wait",
    "the store's file": r"^checkpoint|pwrite|pread|fcntl",
    "the log": r"tracing",
    "allocating and copying": r"(malloc|free|realloc|chunk|memmove)\S* \(.*libc",
    "the hall": r"::hall::|::board::",
    "connections' tasks": r"tokio|mio::|::host::|::wire::|poll_fn|bytes::|allowance",
    # SQLite's C functions are the only ones in the program with no path.
    "SQLite and JSON": r"rusqlite|::store::|serde_json|hashlink|\n\s*\w+ [\w.]+ \(.*ttt-server",
}


def part_of(sample: str) -> str:
    """Names the part of the server that one sample of `perf script` was taken in."""
    lines = sample.splitlines()
    is_in_kernel = len(lines) > 1 and "kernel" in lines[1]
    text = sample if is_in_kernel else "\n".join(lines[:2])
    return next((part for part, signs in PARTS.items() if re.search(signs, text)), "other")


def main(pid: str, seconds: str) -> None:
    """Records, and prints each part's share."""
    with tempfile.TemporaryDirectory() as folder:
        record = ["perf", "record", "-q", "-g", "-e", "cpu-clock", "-p", pid]
        subprocess.run([*record, "--", "sleep", seconds], cwd=folder, check=True)
        script = ["perf", "script", "-F", "comm,ip,sym,dso"]
        samples = subprocess.check_output(script, cwd=folder, text=True).strip().split("\n\n")
    for part, count in Counter(map(part_of, samples)).most_common():
        print(f"{count / len(samples):4.0%} {part}")


if __name__ == "__main__":
    match sys.argv[1:]:
        case [pid, seconds]:
            main(pid, seconds)
        case _:
            sys.exit(__doc__)
