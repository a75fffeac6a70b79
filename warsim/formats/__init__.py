"""What a GM writes: world files and tag lines, and the generator that writes them too."""
