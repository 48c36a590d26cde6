"""The screens of Rectangula."""
