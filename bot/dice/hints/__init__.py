"""What else a text may have meant: the parts that suggestions and notes are made from."""
