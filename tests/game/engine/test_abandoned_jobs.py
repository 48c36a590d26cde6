import gc
import subprocess
import sys

from game.engine.model.job import Job
from solvers.pauses import allow_pause


def test_a_job_still_pauses_after_an_abandoned_one_is_collected_during_its_work():
    def pause_for_ever():
        while True:
            allow_pause()

    def collect_then_pause():
        gc.collect()
        allow_pause()

    gc.collect()
    cycle = [Job(pause_for_ever)]
    cycle.append(cycle)  # so that only the garbage collector can free the job
    cycle[0].advance(lambda: False)
    del cycle
    job = Job(collect_then_pause)
    job.advance(lambda: False)
    assert not job.finished


COLLECTS_AT_MANY_DEPTHS = """
import gc
from types import SimpleNamespace
from game.engine.model.job import Job
from solvers.pauses import allow_pause

def deep(levels, work):  # each level takes room on the C stack
    return list(map(lambda _: deep(levels - 1, work), [0])) if levels else work()

def work():
    for _ in [[], []]:
        deep(6, allow_pause)

for n in range(100):
    owner = SimpleNamespace(job=Job(work))
    owner.itself = owner
    deep(n % 7, lambda: owner.job.advance(lambda: False))
    del owner
    deep(n % 5, lambda: Job(lambda: deep(n % 11, gc.collect)).advance(lambda: True))
"""


def test_collecting_paused_jobs_from_within_another_does_not_crash_python():
    assert subprocess.run([sys.executable, "-c", COLLECTS_AT_MANY_DEPTHS]).returncode == 0
