"""Runs all of a file's own tests, or one of them for a film."""

from collections.abc import Callable
from functools import partial
from types import ModuleType

from game.watcher.child.channel import Channel
from game.watcher.child.pytest_session import Session, case_of
from game.watcher.child.workspace import Workspace
from game.watcher.model.targets import PytestCase
from game.watcher.process.messages import PytestJob, TestBegan


def run_own_tests(job: PytestJob, channel: Channel) -> None:
    workspace = Workspace(job.program, channel)
    workspace.use_scratch_files()
    workspace.limit(job.program.seconds)

    def run_all(session: Session) -> None:
        for item in session.items:
            channel.send(TestBegan(case_of(item)))
            session.run(item, keeps_fixtures=True)

    Session(workspace, channel.send).start(run_all)


def film_test(
    case: PytestCase,
    workspace: Workspace,
    load: Callable[[], ModuleType],
    film: Callable[[Callable[[], object]], object],
) -> None:
    """Hand one test to `film`. Those before it run first, since it may fail only after them."""

    def run_as_far(session: Session) -> None:
        for item in session.items:
            if case_of(item) == case:
                film(partial(session.run, item))
                return
            session.run(item, keeps_fixtures=True)

    Session(workspace, lambda ended: None, load).start(run_as_far)
