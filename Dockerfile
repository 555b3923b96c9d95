FROM python:3.11-slim

RUN --mount=target=/source \
    python -m venv /opt/regicide \
    && /opt/regicide/bin/pip install --no-cache-dir --constraint /source/constraints.txt /source
ENV PATH=/opt/regicide/bin:$PATH

USER 65534:65534
EXPOSE 50051 8080
# A port of its own, which the check can reach even when the others need TLS or a certificate.
ENV REGICIDE_SERVE_HEALTH_PORT=7345
HEALTHCHECK CMD ["python", "-c", "import http.client, os; c = http.client.HTTPConnection('127.0.0.1', os.environ['REGICIDE_SERVE_HEALTH_PORT']); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
ENTRYPOINT ["regicide", "serve", "--host", "0.0.0.0", "--http-port", "8080"]
