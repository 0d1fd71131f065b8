"""The page that tells a dataset's results."""
