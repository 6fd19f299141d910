"""A solver for --protocol plain. It plays the lowest code that fits every answer so far.

marbles-noel bench --protocol plain --solvers examples/plain.py,best --games 20
"""

import itertools
import os

digits = "0123456789"[: int(os.environ["NOEL_BASE"])]
candidates = ["".join(code) for code in itertools.product(digits, repeat=int(os.environ["NOEL_LENGTH"]))]


def answer(guess, secret):
    too_small = sum(g < s for g, s in zip(guess, secret))
    too_large = sum(g > s for g, s in zip(guess, secret))
    return too_small, too_large


while True:
    guess = candidates[0]
    print(guess)  # Print nothing else. For your own messages, use print(..., file=sys.stderr).
    counts = tuple(map(int, input().split()))  # Both come on one line. Give input() no prompt.
    if counts == (0, 0):
        break
    candidates = [code for code in candidates if answer(guess, code) == counts]
