"""The user's own Python: running it, making parts of it, and checking exercises."""
