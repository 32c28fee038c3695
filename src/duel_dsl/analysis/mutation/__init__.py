"""One small mistake at a time in the packs, to see which of them no scenario catches."""
