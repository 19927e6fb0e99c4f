FROM python:3.13-slim AS build
RUN python -m venv /opt/spiderette
COPY . /source
RUN /opt/spiderette/bin/pip install --no-cache-dir --constraint /source/pins.txt /source

FROM python:3.13-slim
RUN useradd --uid 10001 --no-create-home spiderette && install -d -o spiderette -m 700 /data
COPY --from=build /opt/spiderette /opt/spiderette
ENV PATH=/opt/spiderette/bin:$PATH PYTHONUNBUFFERED=1 SPIDERETTE_DATA_DIR=/data
USER 10001
WORKDIR /data
EXPOSE 8000
CMD ["spiderette", "serve", "--host", "0.0.0.0"]
