# shellcheck shell=bash disable=SC2154  # The variables are those of scripts/setup.
# The part of scripts/setup that tests/install needs.

# Fill $1/wheels with all that the Home Assistant in $1 would download for Kai.
gather_wheels() {
  local folder=$1 wheels=$1/wheels wanted stamp
  wanted=$("$folder/bin/python" -c 'import json, sys; print(*json.load(sys.stdin)["requirements"], sep="\n")' \
    <"$root/custom_components/kai/manifest.json")
  stamp=$wanted$(cat "$folder/.kai-stamp")
  [[ $(cat "$wheels/.kai-stamp" 2>/dev/null) == "$stamp" ]] && return
  find_uv
  say "Gathering the wheels of Kai's requirements in $wheels"
  rm -rf "$wheels"
  # uv resolves, as it does for Home Assistant, but only pip can save a wheel.
  "$uv" pip compile --quiet --python "$folder" - <<<"$wanted" \
    --constraints "$folder"/lib/python3.14/site-packages/homeassistant/package_constraints.txt |
    "$uv" tool run --quiet --python "$folder" pip wheel -qq --no-deps --wheel-dir "$wheels" --requirement /dev/stdin
  echo "$stamp" >"$wheels/.kai-stamp"
}

set_up_install() {
  # With ccache, the firmware from git reuses the objects of the firmware from the checkout.
  install_packages g++ libopus0 ffmpeg libturbojpeg0-dev git ccache
  local end
  for end in oldest newest; do
    make_environment "$KAI_CACHE/hass-$end" "hass-$end" "the $end Home Assistant" add_core_requirements
    gather_wheels "$KAI_CACHE/hass-$end"
  done
}
