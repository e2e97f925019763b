#!/usr/bin/env bash
# Sets up and trains the age model: recipes/age/run.sh <folder of FairFace's train-*.zip> [--start FILE] [--epochs N]
set -euo pipefail
recipe=$(cd "$(dirname "$0")" && pwd)
(cd "$recipe/../.." && node scripts/install.js && npx tsx scripts/build-models.ts)
[ -d "$recipe/.venv" ] || python3 -m venv "$recipe/.venv"
"$recipe/.venv/bin/pip" install --quiet --requirement "$recipe/requirements.txt"
# Without these, glibc hands each large map back to the kernel, and has its pages faulted in again at every step.
export MALLOC_MMAP_THRESHOLD_=4000000000 MALLOC_TRIM_THRESHOLD_=4000000000
exec "$recipe/.venv/bin/python" "$recipe/train.py" "$@"
