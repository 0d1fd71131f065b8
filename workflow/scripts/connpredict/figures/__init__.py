"""Figures, each drawn from a result table."""
