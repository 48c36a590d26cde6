"""The screens of OopyInvaders."""
