"""The value network, compiled: its inputs, its layers, and valuing a decision's moves."""
