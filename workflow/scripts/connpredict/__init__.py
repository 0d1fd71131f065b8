"""Predict traits from fMRI connectomes."""
