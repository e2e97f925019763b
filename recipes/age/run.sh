#!/usr/bin/env bash
# Sets up and trains the age model: recipes/age/run.sh <folder of FairFace's train-*.zip>
set -euo pipefail
recipe=$(cd "$(dirname "$0")" && pwd)
(cd "$recipe/../.." && node scripts/install.js && npx tsx scripts/build-models.ts)
[ -d "$recipe/.venv" ] || python3 -m venv "$recipe/.venv"
"$recipe/.venv/bin/pip" install --quiet --requirement "$recipe/requirements.txt"
exec "$recipe/.venv/bin/python" "$recipe/train.py" "$@"
