"""A run, as one page that needs nothing else.

Titles and problems are plain HTML. Steps and positions are compact data, which the scripts draw as they come into view.
"""
