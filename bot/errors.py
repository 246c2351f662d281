class OperatorError(Exception):
    """Something only the operator can mend. Its text is one sentence: the cause and the cure."""
