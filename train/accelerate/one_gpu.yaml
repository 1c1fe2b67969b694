# Precision and accumulation are set by the recipe, not here.
compute_environment: LOCAL_MACHINE
distributed_type: "NO"
num_processes: 1
