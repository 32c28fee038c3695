"""Reports for people, as lines of text."""
