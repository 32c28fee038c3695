"""The human languages that scenarios can be written in."""
