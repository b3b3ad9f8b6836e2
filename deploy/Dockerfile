# Build it from the project's folder: docker build -f deploy/Dockerfile .
FROM python:3.14-slim AS fonts
RUN apt-get update && apt-get install -y --no-install-recommends fonts-noto-core fonts-noto-cjk \
    && cd /usr/share/fonts && mkdir /noto && cp opentype/noto/NotoSansCJK-Bold.ttc /noto \
    && for script in Arabic Devanagari Hebrew Thai; do \
        cp truetype/noto/NotoSans$script-Bold.ttf /noto || exit; done

FROM python:3.14-slim
ENV NUMBA_CACHE_DIR=/var/cache/fourinarow

# Only the fonts that names are drawn in. Pillow needs FriBiDi to join and order their letters.
COPY --from=fonts /noto /usr/share/fonts/noto
RUN apt-get update && apt-get install -y --no-install-recommends libfribidi0 \
    && rm -r /var/lib/apt/lists/*

# By name, so that no token or database in the folder can reach the image.
WORKDIR /source
COPY pyproject.toml constraints.txt README.md LICENSE ./
COPY bot bot
COPY render render
COPY rules rules
RUN pip install --no-cache-dir --root-user-action ignore -c constraints.txt . \
    && useradd --uid 10001 fourinarow \
    && install -d -m 700 -o fourinarow /data "$NUMBA_CACHE_DIR"

WORKDIR /etc/fourinarow
COPY deploy/container.toml config.toml
USER fourinarow
# This compiles the solver, so that no player waits for it.
RUN fourinarow solve 445566

VOLUME /data
HEALTHCHECK --start-period=2m CMD ["python", "-c", "import urllib.request as web; web.urlopen('http://127.0.0.1:9464/healthz', timeout=5)"]
ENTRYPOINT ["fourinarow"]
CMD ["run"]
