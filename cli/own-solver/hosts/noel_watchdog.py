"""Ends a function that takes too long, by its processor time, so that a busy machine changes no mark."""

import ast
import os
import sys
import threading
import time

TICK_SECONDS = 0.1
# A process that gets less processor time than this in a tick is waiting for something.
IDLE_SECONDS = 0.002


class Call:
    """One stretch of the solver's code: its loading and first guess, or a later guess."""

    def __init__(self, setting):
        self.flag = f"--{setting}-timeout"
        self.limit = float(os.environ[f"NOEL_{setting.upper()}_TIMEOUT"])
        self.started = time.process_time()
        self.idle_seconds = 0
        # The frames that have been on the stack at every look, outermost first.
        self.frames = None


def has_workers():
    processes = sys.modules.get("multiprocessing")
    return bool(getattr(processes, "active_children", list)())


def loop_around(filename, line):
    """The first line of the loop that a line is in. Unlike the line that is running, that is the same at every look."""
    with open(filename, "rb") as file:
        nodes = list(ast.walk(ast.parse(file.read())))
    for kind in (ast.While, ast.For):
        for node in nodes:
            if isinstance(node, kind) and any(getattr(part, "lineno", 0) == line for part in ast.walk(node)):
                return node.lineno
    return line


class Watchdog:
    """It watches from its creation to the first guess, and then inside each `with`."""

    def __init__(self, reporter):
        self.reporter = reporter
        self.has_loaded = False
        self.call = Call("startup")
        threading.Thread(target=self.watch, daemon=True).start()

    def __enter__(self):
        self.call = self.call or Call("solver")

    def __exit__(self, *error):
        self.call = None

    def watch(self):
        before = time.process_time()
        while True:
            time.sleep(TICK_SECONDS)
            now = time.process_time()
            call = self.call
            if call:
                is_idle = now - before < IDLE_SECONDS and not has_workers()
                call.idle_seconds = call.idle_seconds + TICK_SECONDS if is_idle else 0
                self.check(call, now - call.started)
            before = now

    def check(self, call, computed):
        if max(computed, call.idle_seconds) > call.limit / 4:
            stack = self.stack()
            call.frames = [frame for frame, earlier in zip(stack, call.frames or stack) if frame is earlier]
        if computed > call.limit:
            self.end(call, "computed", "It is slow, or in an endless loop")
        if call.idle_seconds > call.limit:
            self.end(call, "waited", "It sleeps, or something that it waits for does not come")

    def stack(self):
        frames = []
        frame = sys._current_frames()[threading.main_thread().ident]
        while frame:
            frames.append(frame)
            frame = frame.f_back
        return frames[::-1]

    def end(self, call, verb, cause):
        place = ""
        for frame in call.frames[::-1]:
            filename = frame.f_code.co_filename
            if self.reporter.is_solvers(filename):
                place = self.reporter.place(filename, loop_around(filename, frame.f_lineno or frame.f_code.co_firstlineno))
                break
        kind = "timeout" if self.has_loaded else "load"
        self.reporter.end(kind, f"{verb} for {call.limit:g} s with no guess (see {call.flag}). {cause}{place}")
