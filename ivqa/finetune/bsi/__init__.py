"""Body-centric Structure-aware Initialization: the targets and heads of alignment, and the lessons."""
