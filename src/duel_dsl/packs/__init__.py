"""YAML → located data → schema → layers → a checked ruleset."""
