"""The service over gRPC and HTTP: transports, scheduling and operations."""
