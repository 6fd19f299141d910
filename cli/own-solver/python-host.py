"""Runs a Python solver: as a function that answers each line that protocols.ts writes, or as a program of its own."""

import builtins
import itertools
import numbers
import os
import random  # Loaded before the solver's folder is on the path, so that no file named random.py replaces it.
import re
import runpy
import sys

PATH, PROTOCOL, SEED, OWNER = sys.argv[1:]
LENGTH, BASE = int(os.environ["NOEL_LENGTH"]), int(os.environ["NOEL_BASE"])
FOLDER = os.path.dirname(os.path.realpath(PATH))
HAND_IN_BYTES = 2**31
replies = os.dup(1)


class Slip(BaseException):
    """A mistake that has words of its own. A solver's `except Exception` lets it through."""


def fail(error, verb):
    import traceback

    own = [f for f in traceback.extract_tb(error.__traceback__) if os.path.realpath(f.filename).startswith(FOLDER)]
    own = [f for f in own if f.filename != __file__ and not f.filename.startswith("<")]
    where = error if isinstance(error, SyntaxError) and error.filename else own[-1] if own else None
    place = f" at line {where.lineno} of {os.path.basename(where.filename)}" if where else ""
    if isinstance(error, Slip):
        reason = str(error).replace("{place}", place)
    elif isinstance(error, MemoryError):
        reason = f"ran out of memory{place}"
    else:
        reason = f"{verb} {type(error).__name__}: {str(getattr(error, 'msg', error))[:200]}{place}"
        print("".join(traceback.format_list(own)), end="", file=sys.stderr)
    os.write(replies, f"\0{' '.join(reason.split())}\n".encode(errors="replace"))
    os._exit(1)


def seed_from_the_run():
    """`random.seed()` and `random.Random()` would ask the system, and so give another mark each time."""
    seed = random.Random.seed
    random.Random.seed = lambda self, a=None, version=2: seed(self, random.getrandbits(64) if a is None else a, version)
    random.seed = random.Random.seed.__get__(random.random.__self__)


def limit_memory():
    try:
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (HAND_IN_BYTES, HAND_IN_BYTES))
    except (ImportError, ValueError, OSError):
        pass  # Only Linux is sure to have this limit.


def run_program():
    read = builtins.input

    def input_without_prompt(prompt=""):
        if re.search(r"[^\d\s,\[\]\"']", str(prompt)):
            raise Slip(f"gave input() the prompt {prompt!r}{{place}}, which is printed among its guesses. Give it none")
        return read(prompt)

    builtins.input = input_without_prompt
    random.seed(SEED)
    guess = runpy.run_path(PATH, run_name="__main__").get("guess")
    if getattr(getattr(guess, "__code__", None), "co_varnames", ())[:2] == ("turns", "candidates"):
        raise Slip("ended, and defines guess(turns, candidates), which needs --protocol function")


def code_in(reply):
    if isinstance(reply, numbers.Integral) and not isinstance(reply, bool):
        return f"{reply:0{LENGTH}d}"
    if isinstance(reply, (list, tuple)) and all(len(str(digit)) == 1 for digit in reply):
        reply = "".join(map(str, reply))
    if isinstance(reply, str) and reply.strip():
        return " ".join(reply.split())
    advice = ". A return may be missing" if reply is None else ""
    raise Slip(f"returned {repr(reply)[:80]}, which is no code{advice}")


def run_function():
    def no_input(prompt=""):
        raise Slip("calls input(){place}, but nobody types. Put that under: if __name__ == '__main__'")

    # The dialogue moves to descriptors of its own, so nothing that the solver prints or reads can touch it.
    questions = os.fdopen(os.dup(0))
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    builtins.input = no_input
    random.seed(0)
    try:
        guess = runpy.run_path(PATH, run_name="hand_in").get("guess")
    except BaseException as error:
        fail(error, "could not be loaded:")
    if not callable(guess):
        raise Slip("defines no function guess(turns, candidates)")
    every_code = list(map("".join, itertools.product("0123456789"[:BASE], repeat=LENGTH)))
    for line in questions:
        seed, history, candidates = line.split(";")
        if seed:
            random.seed(seed)
        turns = [(turn[:-2], int(turn[-2]), int(turn[-1])) for turn in history.split()]
        reply = guess(turns, candidates.split() if turns else every_code.copy())
        os.write(replies, f"{code_in(reply)}\n".encode(errors="replace"))


sys.path[0], sys.argv = FOLDER, [PATH]
seed_from_the_run()
if OWNER == "hand-in":
    limit_memory()
try:
    run_function() if PROTOCOL == "function" else run_program()
except (Exception, Slip) as error:
    fail(error, "crashed with")
