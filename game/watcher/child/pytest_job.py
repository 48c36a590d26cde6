"""The child's work with pytest: run all of a file's own tests, or record one of them."""

from collections.abc import Callable
from functools import partial
from types import ModuleType

from game.watcher.child.channel import Channel
from game.watcher.child.pytest_session import Session, make_case
from game.watcher.child.workspace import Workspace
from game.watcher.model.targets import PytestCase
from game.watcher.process.messages import PytestJob, TestBegan


def run_tests(job: PytestJob, channel: Channel) -> None:
    """Run every test that pytest finds, and send each outcome to the parent."""
    workspace = Workspace(job.program, channel)
    workspace.use_scratch_files()
    workspace.set_time_limit(job.program.seconds)

    def run_all(session: Session) -> None:
        for item in session.items:
            channel.send(TestBegan(make_case(item)))
            session.run(item, keeps_fixtures=True)

    Session(workspace, channel.send).start(run_all)


def record_test(
    case: PytestCase,
    workspace: Workspace,
    load: Callable[[], ModuleType],
    record: Callable[[Callable[[], object]], object],
) -> None:
    """Call `record` with a function that runs the test `case`.

    The earlier tests are run first, because the test may fail only after them.
    """

    def run_up_to_case(session: Session) -> None:
        for item in session.items:
            if make_case(item) == case:
                record(partial(session.run, item))
                return
            session.run(item, keeps_fixtures=True)

    Session(workspace, lambda ended: None, load).start(run_up_to_case)
