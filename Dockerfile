FROM rust:1.95-alpine AS build
RUN apk add --no-cache "musl-dev=~1"
WORKDIR /source
COPY . .
RUN cargo install --locked --path . --root /installed

FROM alpine:3.23
# A mounted checkout belongs to some other user, which git would otherwise refuse.
RUN apk add --no-cache "git=~2" && git config --system --add safe.directory "*"
COPY --from=build /installed/bin/promptflow /usr/local/bin/promptflow
USER 65532:65532
WORKDIR /project
ENTRYPOINT ["promptflow"]
CMD ["check"]
