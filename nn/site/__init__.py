"""Runs on the host, never in the browser: fetch and pack the runtime, build the site, serve it."""
