"""Atlases learnt from the cohort's images, without any target.

FastICA magnifies any change in rounding, and a saved model accepts only the very maps that it was
trained on. So leave the arithmetic here as it is, even where a shared or faster form exists.
"""
