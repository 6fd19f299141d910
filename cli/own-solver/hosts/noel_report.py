"""Tells the command a solver's guess, or why it failed and where in its own files."""

import linecache
import os
import re
import sys
import traceback

# copy.ts writes this above each cell of a notebook.
CELL_MARK = re.compile(r"# cell (\d+)$")


class Slip(BaseException):
    """A mistake that has words of its own. A solver's `except Exception` lets it through."""


class Reporter:
    def __init__(self, path, shown_name):
        self.path = path
        self.shown_name = shown_name
        self.folder = os.path.dirname(os.path.realpath(path))
        self.replies = os.dup(1)

    def send(self, line):
        os.write(self.replies, f"{line}\n".encode(errors="replace"))

    def is_solvers(self, filename):
        real = os.path.realpath(filename)
        is_the_hosts = os.path.dirname(real) == os.path.dirname(os.path.realpath(__file__))
        is_a_library = filename.startswith("<") or "site-packages" in filename
        return real.startswith(self.folder + os.sep) and not is_the_hosts and not is_a_library

    def place(self, filename, line):
        if filename != self.path:
            return f" at line {line} of {os.path.basename(filename)}"
        if self.shown_name.lower().endswith(".ipynb"):
            for above in range(line - 1, 0, -1):
                cell = CELL_MARK.match(linecache.getline(filename, above))
                if cell:
                    return f" at line {line - above} of cell {cell[1]} of {self.shown_name}"
        return f" at line {line} of {self.shown_name}"

    def fail(self, error, kind, verb):
        origin = error.__context__ if isinstance(error.__context__, SystemExit) else error
        own = [frame for frame in traceback.extract_tb(origin.__traceback__) if self.is_solvers(frame.filename)]
        is_syntax = isinstance(error, SyntaxError) and error.filename and error.lineno
        where = [error] if is_syntax else own[-1:]
        place = "".join(self.place(each.filename, each.lineno) for each in where)
        if isinstance(error, Slip):
            reason = str(error).replace("{place}", place)
        elif isinstance(error, MemoryError):
            reason = f"ran out of memory{place}"
        else:
            reason = f"{verb} {type(error).__name__}: {str(getattr(error, 'msg', error))[:200]}{place}"
            print("".join(traceback.format_list(own)), end="", file=sys.stderr)
        self.end("load" if is_syntax else kind, reason)

    def end(self, kind, reason):
        """In the form that protocols.ts reads. It never returns."""
        self.send(f"\0{kind} {' '.join(reason.split())}")
        os._exit(1)
