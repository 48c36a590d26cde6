"""Save files from which a play-through sets out."""

import json


def write_campaign(player, furthest_wave, runs=None, version=3):
    """Close the app, write the campaign's save file, and open the app again."""
    player.app.close()
    player.folder.mkdir(exist_ok=True)
    saved = {"version": version, "furthest_wave": furthest_wave, "runs": runs or {}}
    (player.folder / "invaders-campaign.json").write_text(json.dumps(saved))
    player.restart()
