import gc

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
