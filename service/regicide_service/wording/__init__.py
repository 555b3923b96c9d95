"""The words and figures that people read, whichever front end shows them."""
