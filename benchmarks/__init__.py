"""Speed, measured beside the peers in one browser: `python3 dev.py bench [NAME ...]`."""
