"""Akoma Ntoso XML: the only part of the project that touches it."""
