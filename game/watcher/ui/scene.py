"""A student's own function in the film screen."""

from pathlib import Path

from game.engine.model.words import printable
from game.engine.ui.actions import Action, Commands
from game.engine.ui.app import App
from game.playback.ui.search_scene import SearchScene, Subject
from game.watcher.model.film import Film
from game.watcher.model.script import Script
from game.watcher.request import Request
from game.watcher.runner import filmed
from game.watcher.ui.view import view_of
from solvers.search import Strategy

SHOW_BUG = Action("SHOW_BUG", "b")
RUN_AGAIN = Action("RUN_AGAIN", "r")


class WatchScene(SearchScene):
    help = "watcher/watch"

    def __init__(self, app: App, request: Request) -> None:
        super().__init__(app, Subject("Your function", Script(Film()), view_of), Strategy.PLAIN)
        self._start(request)

    def _start(self, request: Request) -> None:
        self.request, self.film = request, Film()
        self.jobs.start("run", lambda: filmed(request), self._show)

    def _show(self, film: Film) -> None:
        self.film = film
        self.open(Script(film), Strategy.PLAIN)

    def commands(self) -> Commands:
        findings = self.film.findings
        return {
            **super().commands(),
            SHOW_BUG: (lambda: self.seek(findings[0].step)) if findings else None,
            RUN_AGAIN: lambda: self._start(self.request.afresh()),
        }

    def heading(self) -> tuple[str, str]:
        return printable(self.film.title or "Your function")[:40], printable(
            Path(self.request.file).name
        )
