"""Run the models of an analysis over its feature sets and splits."""
