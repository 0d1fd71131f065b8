"""Atlases learnt from the cohort's images, without any target."""
