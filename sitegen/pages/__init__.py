"""Turns an author's Markdown file into a page: read, execute, render."""
