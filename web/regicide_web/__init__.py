"""The page: static files, and the small application that serves them."""
