FROM python:3.11-slim
WORKDIR /app
COPY requirements.txt .
RUN pip install --no-cache-dir --requirement requirements.txt
COPY pyproject.toml README.md ./
COPY bot bot
COPY grammar grammar
COPY locales locales
RUN pip install --no-cache-dir --no-deps . && useradd --system --create-home --home-dir /data dicedon

USER dicedon
WORKDIR /data
ENV DATA_DIR=/data
VOLUME /data
EXPOSE 8080
HEALTHCHECK --start-period=30s CMD ["python", "-c", "import http.client, os, sys; server = http.client.HTTPConnection('127.0.0.1', int(os.environ.get('PORT', 8080)), timeout=5); server.request('GET', '/health'); sys.exit(server.getresponse().status != 200)"]
CMD ["dicedon", "run"]
