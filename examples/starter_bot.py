#!/usr/bin/env python3
"""A bot for ttt. Rewrite choose_move, then run: ttt-engine check starter_bot.py"""

import random
import sys
from contextlib import redirect_stdout

EMPTY, MINE, THEIRS = 0, 1, 2


def choose_move(board: list[list[int]], k: int) -> tuple[int, int]:
    """Return (x, y) of an empty cell. board[y][x] is EMPTY, MINE or THEIRS; k in a row win."""
    empty = [(x, y) for y, row in enumerate(board) for x, cell in enumerate(row) if cell == EMPTY]
    return random.choice(empty)


def main() -> None:
    """Speak the Gomocup protocol. You need not change this."""
    board: list[list[int]] = []
    k = 0
    for line in sys.stdin:
        command, *words = line.replace(",", " ").upper().split() or ["INFO"]
        if command == "INFO" and words[:1] == ["WIN_LENGTH"]:
            k = int(words[1])
        elif command in ("START", "RECTSTART"):
            board = [[EMPTY] * int(words[0]) for _ in range(int(words[-1]))]
            print("OK", flush=True)
        elif command in ("RESTART", "BOARD"):
            board = [[EMPTY] * len(row) for row in board]
            if command == "RESTART":
                print("OK", flush=True)
        elif command.isdigit():  # x,y,side between BOARD and DONE
            board[int(words[0])][int(command)] = int(words[1])
        elif command in ("BEGIN", "TURN", "DONE"):
            if command == "TURN":
                board[int(words[1])][int(words[0])] = THEIRS
            with redirect_stdout(sys.stderr):  # so that print() is safe in choose_move
                x, y = choose_move([row[:] for row in board], k or min(5, len(board)))
            print(f"{x},{y}", flush=True)
            if 0 <= y < len(board) and 0 <= x < len(board[y]):
                board[y][x] = MINE
        elif command == "END":
            break
        elif command != "INFO":
            print("UNKNOWN", command, flush=True)


if __name__ == "__main__":
    main()
