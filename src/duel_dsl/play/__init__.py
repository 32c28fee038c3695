"""The interactive table: a scenario that is written by playing it."""
