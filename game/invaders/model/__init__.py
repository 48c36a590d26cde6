"""OopyInvaders. `World.step(controls)` advances it by a sixtieth of a second."""
