- id: duel-dsl-check
  name: duel-dsl check
  description: Run the scenarios.
  entry: duel-dsl check
  language: python
  # pre-commit leaves deleted files out of any `files` pattern, and a deleted pack breaks scenarios.
  always_run: true
  # A change to a pack or a named position can break scenarios in files that did not change.
  pass_filenames: false
