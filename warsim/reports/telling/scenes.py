"""Sentences for scenes played at the table."""
