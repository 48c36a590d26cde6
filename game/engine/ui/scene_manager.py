"""The stack of open scenes."""

from typing import Generic, Protocol, TypeVar


class Stackable(Protocol):
    """The methods that `SceneManager` calls on a scene."""

    def on_top(self) -> None: ...

    def on_close(self) -> None: ...


S = TypeVar("S", bound=Stackable)


class SceneManager(Generic[S]):
    """A stack of scenes. A push or a pop is only queued, and takes effect between frames."""

    def __init__(self) -> None:
        self.stack: list[S] = []
        self._changes: list[S | None] = []  # a scene to push, or None to pop

    @property
    def top(self) -> S:
        return self.stack[-1]

    @property
    def changing(self) -> bool:
        """Whether a push or a pop is queued."""
        return bool(self._changes)

    def push(self, scene: S) -> None:
        self._changes.append(scene)

    def pop(self) -> None:
        self._changes.append(None)

    def replace(self, scene: S) -> None:
        self._changes += [None, scene]

    def settle(self) -> None:
        """Apply the queued pushes and pops, and call `on_close` and `on_top` on the scenes."""
        while self._changes:
            change = self._changes.pop(0)
            if change:
                self.stack.append(change)
            elif self.stack:
                self.stack.pop().on_close()
            if self.stack and not self._changes:
                self.top.on_top()

    def close_all(self) -> None:
        self._changes.clear()
        while self.stack:
            self.stack.pop().on_close()
