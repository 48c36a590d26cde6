"""Collision detection: which objects of the game hit each other during one step."""

from game.invaders.model.world import Actor, Body, Team, World


def collide(actors: list[Actor], world: World) -> None:
    """Make each actor hit every `Body` that it touched in this step, in the order of touching."""
    teams: dict[Team, list[Body]] = {team: [] for team in Team}
    for actor in actors:
        if isinstance(actor, Body) and actor.solid:
            teams[actor.team].append(actor)
    for striker in actors:
        if not (striker.strikes and striker.alive):
            continue
        x, reach = striker.x, abs(striker.x - striker.last_x) + striker.width
        y, rise = striker.y, abs(striker.y - striker.last_y) + striker.height
        contacts = [
            (when, target)
            for team in striker.strikes
            for target in teams[team]
            if abs(target.x - x) < reach + target.width + abs(target.x - target.last_x)
            and abs(target.y - y) < rise + target.height + abs(target.y - target.last_y)
            and (when := target.find_contact(striker)) is not None
        ]
        for when, target in sorted(contacts, key=lambda contact: contact[0]):
            if striker.alive and target.alive:
                _strike_at(when, striker, target, world)


def _strike_at(when: float, striker: Actor, target: Body, world: World) -> None:
    """Move `striker` back to the point of contact, strike `target`, and restore the position.

    `when` is the time of the contact within this step, from 0 to 1.
    """
    end = striker.x, striker.y
    striker.x = striker.last_x + (striker.x - striker.last_x) * when
    striker.y = striker.last_y + (striker.y - striker.last_y) * when
    striker.strike(target, world)
    striker.x, striker.y = end
