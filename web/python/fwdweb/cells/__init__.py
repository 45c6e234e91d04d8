"""Run a page's cells as a notebook would. The build formats its outputs with the same code."""
