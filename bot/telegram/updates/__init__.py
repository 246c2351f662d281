"""Receives updates and hands each to its handler."""
