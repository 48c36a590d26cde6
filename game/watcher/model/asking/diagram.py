"""The call tree beside the questions about a bug. Right calls are green, and wrong ones red."""

from game.playback.model.tree import Badge
from game.watcher.model.asking.search import CLEARING, BugSearch, Judgement
from game.watcher.model.call_tree import CallDiagram, CallNode
from game.watcher.model.recording import NEVER


class SuspectDiagram(CallDiagram):
    """A tree of the smallest call that is known to be wrong, with all the calls below it.

    Calls that can no longer contain the bug are drawn in a faint colour.
    """

    fills_in = lights_path = False

    def __init__(self, search: BugSearch) -> None:
        self._suspicion = suspicion = search.standing
        children = search.children
        if suspicion.wrong:
            children = {**children, None: [suspicion.wrong]}
        super().__init__(search.analysis.outline, children)
        self._judgements = {
            child: search.judgement_of(child)
            for call in (suspicion.wrong, *suspicion.suspects)
            for child in search.children[call]
        }

    def tone(self, node: CallNode) -> str:
        judgement = self._judgements.get(node.value) if node.value else None
        if node.value is self._suspicion.wrong or judgement is Judgement.WRONG:
            return "red"
        if judgement in CLEARING:
            return "green"
        return "grid" if node.value in self._suspicion.suspects else "line"

    def badge(self, node: CallNode, moment: int) -> Badge | None:
        """Return a grey label with the call's result if the call may have the bug, or else None."""
        badge = super().badge(node, NEVER - 1) if self.tone(node) == "grid" else None
        return badge and badge._replace(tone="dim")
