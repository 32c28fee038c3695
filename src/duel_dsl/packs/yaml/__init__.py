"""Reads YAML text into nodes that know their lines."""
