FROM python:3.11-slim
ENV REGICIDE_CACHE_DIR=/opt/kernels

RUN --mount=target=/source \
    python -m venv /opt/regicide \
    && /opt/regicide/bin/pip install --no-cache-dir --constraint /source/constraints.txt /source
ENV PATH=/opt/regicide/bin:$PATH

# The kernels are compiled for the processor that builds the image.
RUN python -c "from regicide_server.service import Service; Service().warm_up()" \
    && regicide analyze --seed 1 >/dev/null \
    && chmod -R a+rX /opt/kernels

USER 65534:65534
EXPOSE 50051 8080
HEALTHCHECK CMD ["python", "-c", "import urllib.request as u; u.urlopen('http://127.0.0.1:8080/healthz')"]
ENTRYPOINT ["regicide", "serve", "--host", "0.0.0.0", "--http-port", "8080"]
