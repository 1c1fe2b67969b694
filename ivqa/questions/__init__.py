"""Task files, and the builders that turn scenes into questions."""
