#!/usr/bin/env bash
# Runs a command with TEST_DATABASE_URL set to a throwaway PostgreSQL server.
# POSTGRES_BIN is the folder of an initdb whose server has pgvector; the default is the one on PATH.
set -euo pipefail

bin=${POSTGRES_BIN:-$(dirname "$(command -v initdb)")}
cluster=$(mktemp -d)
port=$(node -e 'const s = net.createServer().listen(0, "127.0.0.1", () => { console.log(`${s.address().port}`); s.close(); })')

as_owner=()
if [ "$(id -u)" = 0 ]; then
  # PostgreSQL refuses to run as root.
  chown nobody "$cluster"
  as_owner=(runuser -u nobody --)
fi
postgres() { (cd "$cluster" && "${as_owner[@]}" "$bin/$1" --pgdata "$cluster" "${@:2}" >/dev/null); }

trap 'postgres pg_ctl stop --mode immediate; rm -rf "$cluster"' EXIT
postgres initdb --username tracepilot --auth trust --encoding UTF8 --no-sync
postgres pg_ctl start --log "$cluster/log" --options "-h 127.0.0.1 -p $port -k $cluster -c fsync=off"

TEST_DATABASE_URL="postgres://tracepilot@127.0.0.1:$port/postgres" "$@"
