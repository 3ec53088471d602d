# The checker with Python, Java, JavaScript, C and C++, to grade a class on a machine that is not Linux.
FROM rust:1-trixie AS build
COPY . /source
RUN cargo install --locked --path /source/crates/pencil-check --root /built

FROM debian:trixie-slim
RUN apt-get update \
    && apt-get install --yes --no-install-recommends default-jdk-headless g++ make nodejs python3 \
    && rm -rf /var/lib/apt/lists/*
COPY --from=build /built/bin/pencil-check /usr/local/bin/
WORKDIR /work
ENTRYPOINT ["pencil-check"]
