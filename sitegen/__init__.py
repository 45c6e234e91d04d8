"""Builds the site. The logic is in plain functions; plugin.py alone knows of MkDocs."""
