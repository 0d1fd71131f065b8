"""The folder layouts that hold BOLD runs. Standard library only: planning imports these."""
