"""From region signals to clean time series."""
