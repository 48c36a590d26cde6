"""The tree of calls, coloured by what is known of each."""

from game.playback.model.tree import Badge
from game.watcher.model.asking.search import CLEARING, BugSearch, Judgement
from game.watcher.model.call_tree import CallDiagram, CallNode
from game.watcher.model.recording import NEVER, Call


class SuspectDiagram(CallDiagram):
    """The smallest call that is known to be wrong, and all under it. Cleared calls are faint."""

    fills_in = lights_path = False

    def __init__(self, search: BugSearch) -> None:
        self._bug_search, standing = search, search.standing
        children = search.children
        if standing.wrong:
            children = {**children, None: [standing.wrong]}
        super().__init__(search.analysis.outline, children)
        self._standing = standing
        self._judgements = {c: search.judgement_of(c) for c in self._calls_near_suspects()}

    def _calls_near_suspects(self) -> list[Call]:
        calls = [self._standing.wrong, *self._standing.suspects]
        return [child for call in calls for child in self._bug_search.children[call]]

    def tone(self, node: CallNode) -> str:
        judgement = self._judgements.get(node.value) if node.value else None
        if node.value is self._standing.wrong or judgement is Judgement.WRONG:
            return "red"
        if judgement in CLEARING:
            return "green"
        return "grid" if node.value in self._standing.suspects else "line"

    def badge(self, node: CallNode, moment: int) -> Badge | None:
        """A result, in a colour that passes no judgement. A cleared call has a sign there."""
        badge = super().badge(node, NEVER - 1) if self.tone(node) == "grid" else None
        return badge and badge._replace(tone="dim")
