# Unbuilt: no image has been built from this file. From the top of the checkout:
#   docker build --file deploy/Dockerfile --tag bullhop .

FROM python:3.13-slim

RUN useradd --create-home bullhop && install --directory --owner bullhop /data
COPY pyproject.toml constraints.txt README.md LICENSE /src/
COPY bot /src/bot
COPY engine /src/engine
COPY render /src/render
RUN pip install --no-cache-dir /src --constraint /src/constraints.txt

USER bullhop
# Kernels are compiled for the builder's processor. On another kind, a start compiles them again.
ENV NUMBA_CACHE_DIR=/home/bullhop/kernels
RUN python -c "from bot.warming import warm_up; warm_up()"

WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=1m --start-period=2m CMD ["bullhop", "status"]
ENTRYPOINT ["bullhop"]
CMD ["run"]
