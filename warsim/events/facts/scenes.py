"""Scenes played at the table. Each kind begins with "scene_"."""
