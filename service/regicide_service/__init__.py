"""What the API does, knowing no transport. Its stable interface is `regicide_api`."""
