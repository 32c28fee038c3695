# Most of these are meant to go wrong, and test_cases.py checks that they do.
collect_ignore = ["cases"]
