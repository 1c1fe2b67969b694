"""Human parsing by the InclusiveHuman-10K protocol."""
