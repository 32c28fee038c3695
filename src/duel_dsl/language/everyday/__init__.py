"""Parses everyday sentences into frames, by a dialect's grammar of phrases and the packs' wordings."""
