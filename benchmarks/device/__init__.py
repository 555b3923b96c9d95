"""Measures an exported site in a browser, beside the server on the same machine."""
