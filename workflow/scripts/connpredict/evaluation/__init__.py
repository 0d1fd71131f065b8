"""From predictions to scores, summaries and tests."""
