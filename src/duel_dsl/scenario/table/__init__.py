"""A scenario that is written by playing it: its stages, what can be typed next, and saving it to a file."""
