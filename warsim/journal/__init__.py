"""What is remembered: one SQLite file of chained records."""
