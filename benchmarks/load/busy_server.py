"""A server that always has more of the longest searches, as background work, than it has cores."""

import threading

from benchmarks.load.workload import long_search
from regicide_cli.serve import serve_until_signalled
from regicide_server.server import Server
from regicide_server.service import Service
from regicide_server.settings import Settings
from regicide_server.workers import Priority
from regicide_solver.advice import MAX_MILLIS

SEARCHES_PER_WORKER = 2


def search_in_background(server: Server, service: Service) -> None:
    with server.admission.admit(Priority.BACKGROUND) as ticket, ticket.working():
        service.recommend(long_search(MAX_MILLIS), ticket.reason_to_stop)


def main() -> None:
    service, settings = Service(), Settings(port=0)
    server = Server(service, settings)
    for _ in range(SEARCHES_PER_WORKER * settings.workers):
        threading.Thread(target=search_in_background, args=(server, service), daemon=True).start()
    serve_until_signalled(server)


if __name__ == "__main__":
    main()
