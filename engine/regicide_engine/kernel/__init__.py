"""The compiled rules. Private to this distribution: it trusts its input."""
