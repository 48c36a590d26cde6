"""The rules of OopyInvaders. `Run.step` advances a game by one step, which is 1/60 second."""
