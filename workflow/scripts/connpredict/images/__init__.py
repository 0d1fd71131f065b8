"""From BOLD images to raw region signals, every atlas in one pass."""
