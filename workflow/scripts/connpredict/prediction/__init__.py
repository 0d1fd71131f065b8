"""Predict people who have no target, now or with a saved model."""
