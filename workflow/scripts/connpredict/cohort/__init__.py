"""All runs of one atlas and denoising strategy, stacked and screened."""
