"""Runs a Python solver: as a function that answers each line that protocols.ts writes, or as a program of its own."""

# All are loaded before the solver's folder is on the path, so that no file named random.py replaces one.
import ast
import builtins
import importlib.machinery
import importlib.util
import itertools
import numbers
import os
import re
import runpy
import sys

import noel_chance
from noel_report import Reporter, Slip
from noel_watchdog import Watchdog

LENGTH = int(os.environ["NOEL_LENGTH"])
BASE = int(os.environ["NOEL_BASE"])
HAND_IN_BYTES = 2**31


class AskedForInput(Slip):
    pass


def limit_memory():
    try:
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (HAND_IN_BYTES, HAND_IN_BYTES))
    except (ImportError, ValueError, OSError):
        pass  # Only Linux is sure to have this limit.


def run_program(path, seed):
    read = builtins.input

    def input_without_prompt(prompt=""):
        if re.search(r"[^\d\s,\[\]\"']", str(prompt)):
            raise Slip(f"gave input() the prompt {prompt!r}{{place}}, which is printed among its guesses. Give it none")
        return read(prompt)

    builtins.input = input_without_prompt
    noel_chance.seed(seed)
    guess = runpy.run_path(path, run_name="__main__").get("guess")
    if getattr(getattr(guess, "__code__", None), "co_varnames", ())[:2] == ("turns", "candidates"):
        raise Slip("ended, and defines guess(turns, candidates), which needs --protocol function")


def no_input(prompt=""):
    raise AskedForInput("calls input(){place}, but nobody types. Put that under: if __name__ == '__main__'")


def defines_more_after(error, source, path):
    """Whether a function or a class is defined below the statement of the file that raised this."""
    step = error.__traceback__
    while step.tb_frame.f_code.co_filename != path:
        step = step.tb_next
    definitions = [each for each in ast.parse(source).body if isinstance(each, (ast.FunctionDef, ast.ClassDef))]
    return any(each.lineno > step.tb_lineno for each in definitions)


def import_solver(path):
    """As `import` would, so that pickle, dataclasses and multiprocessing can find the module by its name."""
    name = os.path.splitext(os.path.basename(path))[0]
    if "." in name or name in sys.modules:
        name = "noel_solver"
    loader = importlib.machinery.SourceFileLoader(name, path)
    module = importlib.util.module_from_spec(importlib.util.spec_from_loader(name, loader))
    sys.modules[name] = module
    builtins.input = no_input
    source = loader.get_data(path)
    try:
        loader.exec_module(module)
    except SystemExit:
        if not hasattr(module, "guess"):
            raise Slip("exits{place}, before it has defined guess") from None
    except AskedForInput as error:
        # A last input("Press Enter") only keeps a window open.
        if not hasattr(module, "guess") or defines_more_after(error, source, path):
            raise
    if b"numpy" in source or "numpy" in sys.modules:
        noel_chance.include_numpy()
    return module


def code_in(reply):
    if hasattr(reply, "tolist"):
        reply = reply.tolist()  # A NumPy array or number.
    if isinstance(reply, numbers.Integral) and not isinstance(reply, bool):
        return f"{reply:0{LENGTH}d}"
    if isinstance(reply, (list, tuple)) and all(len(str(digit)) == 1 for digit in reply):
        reply = "".join(map(str, reply))
    if isinstance(reply, str) and reply.strip():
        return " ".join(reply.split())
    advice = ". A return may be missing" if reply is None else ""
    raise Slip(f"returned {repr(reply)[:80]}, which is no code{advice}")


def run_function(path, reporter):
    # The dialogue moves to descriptors of its own, so nothing that the solver prints or reads can touch it.
    questions = os.fdopen(os.dup(0))
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    watchdog = Watchdog(reporter)
    noel_chance.seed("loading")
    try:
        guess = getattr(import_solver(path), "guess", None)
        if not callable(guess):
            raise Slip("defines no function guess(turns, candidates)")
    except BaseException as error:
        reporter.fail(error, "load", "could not be loaded:")
    watchdog.has_loaded = True

    every_code = list(map("".join, itertools.product("0123456789"[:BASE], repeat=LENGTH)))
    for line in questions:
        seed, history, candidates = line.split(";")
        if seed:
            noel_chance.seed(seed)
        turns = [(turn[:-2], int(turn[-2]), int(turn[-1])) for turn in history.split()]
        codes = candidates.split() if turns else every_code.copy()
        with watchdog:
            reply = guess(turns, codes)
        reporter.send(code_in(reply))


def main():
    path, shown_name, protocol, seed, owner = sys.argv[1:]
    reporter = Reporter(path, shown_name)
    sys.path.insert(0, reporter.folder)
    sys.argv = [path]
    os.environ["NOEL_SOLVER_FILE"] = path
    noel_chance.take_over()
    if owner == "hand-in":
        limit_memory()
    try:
        if protocol == "function":
            run_function(path, reporter)
        else:
            run_program(path, seed)
    except (Exception, Slip) as error:
        reporter.fail(error, "game", "crashed with")


if __name__ == "__main__":
    main()
elif __name__ == "__mp_main__":
    # On Windows and macOS, each worker of multiprocessing starts by running this file, and needs the solver's module.
    import_solver(os.environ["NOEL_SOLVER_FILE"])
