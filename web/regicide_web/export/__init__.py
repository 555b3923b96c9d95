"""Writes the page and the solver as a static site, which runs in the browser with no server."""
