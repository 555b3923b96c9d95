"""Analysing many deals: their rows, where those go, and who works them out."""
