"""What happens: one file for each rule."""
