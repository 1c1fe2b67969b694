"""Running a model over a data set, and the run folder that results."""
