- id: duel-dsl-check
  name: duel-dsl check
  description: Run the scenarios when a scenario or a pack changes.
  entry: duel-dsl check
  language: python
  files: (?i)\.(duel|ya?ml)$|(^|/)pyproject\.toml$
  # A change to a pack or a named position can break scenarios in files that did not change.
  pass_filenames: false
