"""Where a student's process starts. It does one job, and ends."""

import os
import sys
import traceback
from pathlib import Path

from game.watcher.child.channel import Channel
from game.watcher.process.messages import Crashed, Finished, Job, PartJob, PytestJob, RunJob


def main() -> None:
    del os.environ["OOPY_CHILD"]
    channel = Channel(Path(sys.argv[1]))
    try:
        _do(channel.receive(), channel)
    except BaseException:
        channel.end(Crashed(traceback.format_exc()))


def _do(job: Job, channel: Channel) -> None:
    """Only what the job needs is imported, since pytest alone takes longer than most jobs."""
    if isinstance(job, RunJob):
        from game.watcher.child.run_job import run_target

        run_target(job, channel)
        return  # Python then ends as it does after any script
    if isinstance(job, PytestJob):
        from game.watcher.child.pytest_job import run_own_tests

        run_own_tests(job, channel)
    elif isinstance(job, PartJob):
        from game.watcher.child.part_job import run_cases

        run_cases(job, channel)
    else:
        from game.watcher.child.proposal_job import propose_edits

        propose_edits(job, channel)
    channel.end(Finished())
