"""What the page does, without a DOM. `session.Session` turns its events into its next state."""
