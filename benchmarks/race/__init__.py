"""Our site against three other in-browser Python sites, built from their published packages."""
