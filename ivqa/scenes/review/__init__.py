"""Quality control as in InclusiveHuman-10K: automatic checks, a blind second pass, spot checks and arbitration."""
