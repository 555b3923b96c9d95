"""Version 1 of the API. The `.proto` files in this folder are its reference."""
