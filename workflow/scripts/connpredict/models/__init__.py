"""Predictors. They see training targets, and no others."""
