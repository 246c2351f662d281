"""What roles can do, and the statuses that this gives."""
