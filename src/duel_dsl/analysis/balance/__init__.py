"""What a card does to its owner's chance of winning, measured by paired games."""
