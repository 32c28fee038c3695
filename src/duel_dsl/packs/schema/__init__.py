"""Holds packs to `schemas/pack.schema.json`."""
