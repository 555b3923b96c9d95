"""The compiled evaluator and search. Private to this distribution: it trusts its input."""
