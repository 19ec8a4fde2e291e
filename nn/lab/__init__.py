"""What the page does, with no DOM. Begin with state.py; docs/architecture.md has the map."""
