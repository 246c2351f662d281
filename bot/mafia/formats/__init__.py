"""What outlives a version of the code: saved games and proofs."""
