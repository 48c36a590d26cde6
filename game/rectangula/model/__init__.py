"""Rectangula as it is played: attempts, the editor's draft, advice and words."""
