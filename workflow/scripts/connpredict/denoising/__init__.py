"""From raw region signals to clean ones."""
