"""Which calls are taken on, and when each may use a core."""
