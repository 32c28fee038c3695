"""Finds packs, reads their YAML and lays them over each other, to make one located tree."""
