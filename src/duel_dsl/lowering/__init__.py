"""Lowers layered packs to a ruleset. Every name and type is checked here, so the engine checks none."""
