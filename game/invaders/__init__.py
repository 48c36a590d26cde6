"""OopyInvaders."""
