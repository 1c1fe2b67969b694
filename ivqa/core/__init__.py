"""What every other package needs: errors, safe file access, seeds and progress."""
