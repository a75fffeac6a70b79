"""Projections: everything that a GM reads."""
