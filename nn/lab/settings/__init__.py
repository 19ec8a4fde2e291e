"""What can be chosen, each declared once, and how choices are written in links."""
