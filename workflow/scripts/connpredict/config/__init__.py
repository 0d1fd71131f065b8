"""Check a config and plan its jobs. Imports no science package: it runs in the launcher."""
