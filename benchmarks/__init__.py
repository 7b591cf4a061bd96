"""Measurements of accuracy and speed. This is a regular package, since pySBD installs another of the same name."""
