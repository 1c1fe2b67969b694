"""The vocabulary: parts, limb profiles, actions and functional classes."""
