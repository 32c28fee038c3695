"""Rewrites scenario files in plain sentences, in their own dialect or in another."""
