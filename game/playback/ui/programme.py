"""A *programme* is a series of searches to watch. The Enter key goes from each to the next."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from game.engine.ui.app import App
from game.playback.ui.film_scene import FilmScene, Sequel


class ProgrammePart(NamedTuple):
    """One search in a series to watch: its title, and a function that makes its screen."""

    title: str
    make_film: Callable[[App], FilmScene[Any]]


def open_programme(parts: Sequence[ProgrammePart], app: App, index: int = 0) -> FilmScene[Any]:
    """Return the screen for `parts[index]`, with a button that opens the next screen."""
    film = parts[index].make_film(app)
    film.title = f"{index + 1} of {len(parts)}: {parts[index].title}"
    if index + 1 < len(parts):
        film.sequel = Sequel(
            f"Next: {parts[index + 1].title}",
            lambda: app.scenes.replace(open_programme(parts, app, index + 1)),
        )
    else:
        film.sequel = Sequel("Done", film.close)
    return film
