"""Read and write what users type and store. Every reader raises InputError and nothing else."""
