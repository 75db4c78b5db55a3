# shellcheck shell=bash disable=SC2154  # The variables are those of scripts/setup.
# The part of scripts/setup that tests/install needs.

# Make the environment $1 hold the Home Assistant of the environment $2, with only core's own packages.
# Its folder wheels holds all that it would download for Kai.
make_clean_hass() {
  local folder=$1 source=$2 requirements=$root/requirements/hass-clean.txt wanted stamp
  local constraints=$source/lib/python3.14/site-packages/homeassistant/package_constraints.txt
  wanted=$("$source/bin/python" -c 'import json, sys; print(*json.load(sys.stdin)["requirements"], sep="\n")' \
    <"$root/custom_components/kai/manifest.json")
  stamp=$(cat "$source/.kai-stamp" "$requirements" - <<<"$wanted" | sha256sum)
  [[ -x $folder/bin/python && $(cat "$folder/.kai-stamp" 2>/dev/null) == "$stamp" ]] && return
  find_uv
  say "Making a Home Assistant without Kai in $folder"
  rm -rf "$folder"
  "$uv" venv --quiet --python "$source/bin/python" "$folder"
  # Pruning a copy is much quicker than an install, which compiles some packages anew.
  local copy=(cp --archive)
  [[ $(stat -Lc %d "$source") != "$(stat -Lc %d "$folder")" ]] || copy+=(--link)
  "${copy[@]}" --remove-destination "$source/lib" "$folder"
  "${copy[@]}" "$source/bin/uv" "$folder/bin"
  "$uv" pip install --quiet --exact --python "$folder" --constraints "$constraints" \
    --requirements "$requirements" --requirements "$source/core-requirements.txt"
  # uv resolves, as it does for Home Assistant, but only pip can save a wheel.
  "$uv" pip compile --quiet --python "$folder" --constraints "$constraints" - <<<"$wanted" |
    "$uv" tool run --quiet --python "$folder" pip wheel -qq --no-deps --wheel-dir "$folder/wheels" --requirement /dev/stdin
  echo "$stamp" >"$folder/.kai-stamp"
}

set_up_install() {
  set_up_dev
  set_up_hass
  # With ccache, the firmware from git reuses the objects of the firmware from the checkout.
  install_packages git ccache
  make_clean_hass "$KAI_CACHE/hass-oldest" "$root/.venv"
  make_clean_hass "$KAI_CACHE/hass-newest" "$KAI_CACHE/hass"
}
