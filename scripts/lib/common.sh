# shellcheck shell=bash
# What every script shares: where things are kept, how it speaks, and its help.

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

# Runs a module of the project without leaving the user's directory, so that their paths hold.
# shellcheck disable=SC2034
run_module=(env "PYTHONPATH=$root" "$root/.venv/bin/python" -P -m)

# Replace this shell with a command that can reach nothing but its own loopback.
exec_isolated() {
  local unshare=(unshare --net)
  "${unshare[@]}" true 2>/dev/null || unshare+=(--map-root-user)
  "${unshare[@]}" true 2>/dev/null || die "this runs in a network namespace, so that it cannot reach past loopback,
but this system does not let you make one. Run it as root, or allow unprivileged user namespaces:
  sudo sysctl kernel.unprivileged_userns_clone=1               # Debian
  sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0   # Ubuntu
In a container, add the capabilities SYS_ADMIN and NET_ADMIN."
  # Home Assistant's zeroconf fails where there is no multicast route.
  exec "${unshare[@]}" sh -ec 'ip link set lo up; ip route add 224.0.0.0/4 dev lo; exec "$@"' sh "$@"
}

# A script's help is the comment at its top, so asking for it installs nothing.
for argument; do
  if [[ $argument == -h || $argument == --help ]]; then
    sed -n '2,/^$/s/^# \?//p' "$0"
    exit
  fi
done
