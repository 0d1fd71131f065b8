"""From BOLD images and atlases to region signals."""
