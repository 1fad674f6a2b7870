FROM python:3.11-slim AS build

RUN python -m venv /opt/emperor
WORKDIR /src
COPY . .
RUN --mount=type=cache,target=/root/.cache/pip \
    /opt/emperor/bin/pip install --constraint requirements.lock .


FROM python:3.11-slim

# For names in scripts that the bundled fonts lack, in the picture of a result.
RUN apt-get update && apt-get install --yes --no-install-recommends fonts-noto-core fonts-wqy-microhei \
    && rm -r /var/lib/apt/lists
RUN useradd --uid 10001 --no-create-home --shell /usr/sbin/nologin emperor \
    && install --directory --owner emperor --group emperor --mode 700 /data
COPY --from=build /opt/emperor /opt/emperor

ENV PATH=/opt/emperor/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    EMPEROR_DATA_DIR=/data
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8000

# The image has no curl. http.client, unlike urllib, takes no notice of a configured web proxy.
HEALTHCHECK --interval=10s --timeout=10s --start-period=120s \
    CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000); c.request('GET', '/healthz'); exit(c.getresponse().status != 200)"]
CMD ["emperor", "serve", "--host", "0.0.0.0"]
