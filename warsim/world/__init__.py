"""What exists: steadings, tags, forces, commanders, roads and settings."""
