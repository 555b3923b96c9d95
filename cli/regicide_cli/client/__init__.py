"""Asking the service, in this process or over the network."""
