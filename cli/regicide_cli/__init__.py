"""The `regicide` command. Its stable interface is the command line, not these modules."""
