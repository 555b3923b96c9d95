"""The service. Its stable interface is the API in `regicide_api`, not these modules."""
