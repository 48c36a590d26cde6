"""The model of Rectangula: attempts, the editor's draft, and hints with their text."""
