"""The HTTP transport: Connect and gRPC-Web, for browsers and for plain HTTP clients."""
