from importlib import import_module

from regicide_service.handlers import Service
from regicide_service.methods import METHODS
from tests import ROOT


def test_the_table_has_every_rpc_of_the_api_and_each_has_a_handler():
    files = [import_module(f"regicide_api.v1.{p.stem}_pb2") for p in ROOT.glob("proto/**/*.proto")]
    services = [service for file in files for service in file.DESCRIPTOR.services_by_name.values()]
    assert set(METHODS) == {f"/{s.full_name}/{rpc.name}" for s in services for rpc in s.methods}
    assert all(callable(getattr(Service, method.handler)) for method in METHODS.values())
