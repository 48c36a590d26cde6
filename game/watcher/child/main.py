"""The entry point of the child process, which does one task for its parent and then ends."""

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
    """Do one job. Import only what that job needs, because importing pytest is slow."""
    if isinstance(job, RunJob):
        from game.watcher.child.run_job import run_target

        run_target(job, channel)
        return  # let Python exit normally; the reply is sent by an `atexit` function
    if isinstance(job, PytestJob):
        from game.watcher.child.pytest_job import run_tests

        run_tests(job, channel)
    elif isinstance(job, PartJob):
        from game.watcher.child.part_job import run_cases

        run_cases(job, channel)
    else:
        from game.watcher.child.proposal_job import propose_edits

        propose_edits(job, channel)
    channel.end(Finished())
