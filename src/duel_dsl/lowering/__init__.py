"""Lowers layered packs to a ruleset. All names and types are checked here, and none later."""
