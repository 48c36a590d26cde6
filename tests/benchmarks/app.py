"""The time to start, and the cost of a screen at rest."""

import statistics
import time

from tests.benchmarks.tools import in_new_process, row

BARE = """
import os, pygame
pygame.init()
pygame.display.set_mode((1280, 800)).fill((14, 18, 32))
pygame.display.flip()
os._exit(0)
"""
TO_FIRST_FRAME = """
import os, runpy, pygame
pygame.display.flip = lambda: os._exit(0)
runpy.run_path("main.py", run_name="__main__")
"""
HOME_OPENING = """
import os, time
from game.engine.ui.main_loop import MainLoop
from game.shell.cli import main

frame, times = MainLoop.frame, []

def timed(loop, seconds):
    began = time.perf_counter()
    frame(loop, seconds)
    times.append(time.perf_counter() - began)
    if len(times) == 90:
        print(max(times), flush=True)
        os._exit(0)

MainLoop.frame = timed
main([])
"""
AT_REST = """
import os, threading, time
from game.shell.cli import main

def watch():
    time.sleep(8)  # the first visit's prompt has gone by then
    began = time.process_time()
    time.sleep(6)
    print((time.process_time() - began) / 6, flush=True)
    os._exit(0)

threading.Thread(target=watch).start()
main({!r}.split())
"""


def wall_seconds(code):
    began = time.perf_counter()
    in_new_process(code)
    return time.perf_counter() - began


def run(_):
    pairs = [(wall_seconds(BARE), wall_seconds(TO_FIRST_FRAME)) for _ in range(21)]
    bare, ours = map(statistics.median, zip(*pairs, strict=True))
    row(
        "Launch to first frame",
        f"{ours * 1000:.0f} ms; bare pygame {bare * 1000:.0f} ms: {ours / bare:.2f} times",
    )
    worst = statistics.median(float(in_new_process(HOME_OPENING)) for _ in range(5))
    row("The worst frame as Home opens", f"{worst * 1000:.0f} ms")
    for screen in ("rectangula", "rectangula 7x7:a2b2a2_4a3_2f5_6c9d2n3d9a", "knight", "nim"):
        row(
            f"At rest: {screen[:14]}",
            f"{float(in_new_process(AT_REST.format(screen))):.1%} of a core",
        )
