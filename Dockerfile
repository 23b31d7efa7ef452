ARG BASE=python:3.13-slim

FROM ${BASE} AS build
RUN pip install --no-cache-dir "uv>=0.8,<1"
ENV UV_PROJECT_ENVIRONMENT=/opt/rackbot UV_PYTHON_DOWNLOADS=never UV_COMPILE_BYTECODE=1
WORKDIR /src
# The dependencies have a layer of their own, which a change to the code does not rebuild.
COPY pyproject.toml uv.lock ./
RUN uv sync --locked --no-cache --no-dev --no-install-project
COPY . .
RUN uv sync --locked --no-cache --no-dev --no-editable

FROM ${BASE}
RUN useradd --uid 10001 rackbot && install -d -o rackbot -g rackbot /data
COPY --from=build /opt/rackbot /opt/rackbot
# There is no USER: `rackbot` takes over the volume as root, and then gives root up before it does
# anything else. There is no VOLUME, which Railway rejects. `rackbot` refuses to start with nothing
# mounted instead. See bot/cli/container.py.
ENV PATH=/opt/rackbot/bin:$PATH DATABASE_PATH=/data/rackbot.db RACKBOT_VOLUME=/data
WORKDIR /data
CMD ["rackbot"]
