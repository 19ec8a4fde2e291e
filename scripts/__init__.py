"""Tools for maintainers: `.venv/bin/python -m scripts.NAME`."""
