"""One protocol for anything that answers questions about images, and its back ends."""
