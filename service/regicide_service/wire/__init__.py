"""Between the API's messages and the library's types."""
