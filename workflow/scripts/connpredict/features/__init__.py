"""From time series to edges: frames, connectomes, structure."""
