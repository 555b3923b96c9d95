"""The gRPC API: `.proto` files and the stubs generated from them."""
