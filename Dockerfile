FROM python:3.11-slim

COPY . /source
RUN pip install --no-cache-dir /source \
    && useradd --create-home dismay \
    && install -d -o dismay -m 700 /data

# The token, the database and its backups all go in /data/dismay.
ENV XDG_DATA_HOME=/data
VOLUME /data
USER dismay
WORKDIR /data
ENTRYPOINT ["dismay"]
