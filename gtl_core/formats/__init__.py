"""Files that people bring and take away. Other conventions are converted here and nowhere else."""
