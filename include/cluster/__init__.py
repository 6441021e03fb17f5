"""Sets up and administers the cluster from inside it. Not part of the wheel."""
