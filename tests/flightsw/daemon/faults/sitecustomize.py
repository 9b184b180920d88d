"""Faults inside a process under test, which has this folder on its PYTHONPATH.

A word in a frame's name says what befalls the worker as it opens the frame. The file that CLOCK_OFFSET_FILE
names holds the seconds by which this process's wall clock is wrong.
"""

import datetime
import os
import signal
import sys
import time
from pathlib import Path


def on_open(name):
    if "segfault" in name:
        os.kill(os.getpid(), signal.SIGSEGV)
    if "exception" in name:
        raise ZeroDivisionError
    if "blackout" in name:
        os.killpg(0, signal.SIGKILL)
    if "hang" in name:
        time.sleep(600)


def audit(event, arguments):
    if event == "open" and IS_WORKER and str(arguments[0]).endswith(".tif"):
        frame = Path(arguments[0])
        on_open(frame.name)
        if (gate := frame.with_name(f".{frame.name}.gate")).is_dir():
            (gate / str(os.getpid())).touch()
            while gate.is_dir():
                time.sleep(0.01)
    if event == "os.rename" and "cut-before-move" in str(arguments[0]):
        os.killpg(0, signal.SIGKILL)


def offset_s():
    return float(Path(os.environ["CLOCK_OFFSET_FILE"]).read_text())


IS_WORKER = any(argument.endswith(".worker") for argument in sys.orig_argv)
sys.addaudithook(audit)

if "CLOCK_OFFSET_FILE" in os.environ:
    true_time, true_datetime = time.time, datetime.datetime

    class AnyDatetime(type):
        def __instancecheck__(cls, instance):
            return isinstance(instance, true_datetime)

    class WrongDatetime(true_datetime, metaclass=AnyDatetime):
        @classmethod
        def now(cls, tz=None):
            return cls.fromtimestamp(time.time(), tz)

    time.time = lambda: true_time() + offset_s()
    time.time_ns = lambda: int(time.time() * 1e9)
    datetime.datetime = WrongDatetime
