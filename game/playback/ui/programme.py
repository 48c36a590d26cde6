"""A *programme* is a few films in a row. The Enter key goes from each film to the next."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from game.engine.ui.app import App
from game.playback.ui.film_scene import FilmScene, Sequel


class ProgrammePart(NamedTuple):
    """One film of a programme: its title, and a function that makes its screen."""

    title: str
    make_film: Callable[[App], FilmScene[Any]]


def open_programme(parts: Sequence[ProgrammePart], app: App, index: int = 0) -> FilmScene[Any]:
    """Return the screen for film number `index`, with a button that leads to the next film."""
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
