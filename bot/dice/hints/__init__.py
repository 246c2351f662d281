"""What else a text may have meant: suggestions where it is refused, and notes where it rolls."""
