"""The parts of the page. Each has `on_…` methods for its events, and `show` for its state."""
