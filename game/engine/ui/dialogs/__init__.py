"""The `Dialog` base class, and the dialogs that any screen can open."""
