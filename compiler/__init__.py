"""The build tool: compiles the kernels' Python into a library for each platform."""
