"""The kinds of atlas, each of which can lay itself on an image."""
