# shellcheck shell=bash
# What every script shares: where things are kept, and how it speaks to the user.

set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
KAI_CACHE=$(realpath -m "${KAI_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/kai}")
export KAI_CACHE

# Progress goes to standard error, which leaves standard output to results.
say() { printf '==> %s\n' "$*" >&2; }

die() {
  printf 'error: %s\n' "$*" >&2
  exit 1
}

has() { command -v "$1" >/dev/null; }

# Replace this shell with a module of the project, run from the user's own directory.
exec_module() { PYTHONPATH=$root exec "$root/.venv/bin/python" -P -m "$@"; }
