"""Runs the wars of a Dungeon World campaign between games."""
