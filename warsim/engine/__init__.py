"""The season as an ordered list of rules, and the autopilot that makes its choices."""
