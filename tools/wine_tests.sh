#!/usr/bin/env bash
# Install a Windows wheel into a Windows Python under Wine, and test it there. `make test-wine` runs this.
# usage: wine_tests.sh FOLDER WHEEL [PYTEST-ARGUMENT...]    The Python is in FOLDER/python.
set -euo pipefail
work=$1 wheel=$2
shift 2
linux=$PWD/.venv/bin
export WINEPREFIX=$work/prefix WINEDEBUG=-all WINEPATH="Z:$work/python;Z:$work/python/Library/bin"
unset PYTHONPATH PYTHONDONTWRITEBYTECODE
scratch=$(mktemp -d)
trap 'wineserver --kill || true; rm -rf "$scratch"' EXIT

# Wine cannot make a console of every kind of terminal or file, but a pipe always works.
windows() { wine "$@" </dev/null 2>&1 | cat; }
python() { windows "$work/python/python.exe" "$@"; }

# This pip has the machine's settings, so it fetches. Windows' own pip then installs.
mapfile -t tools < <("$linux/pip" freeze | grep -iE '^(pytest|hypothesis|jsonschema|duckdb)==')
tools+=(pytest-rerunfailures)
"$linux/pip" download --quiet --dest "$scratch/wheels" --platform win_amd64 --only-binary=:all: \
  "${wheel}[parquet,7z]" colorama "${tools[@]}"
"$linux/pip" download --quiet --dest "$scratch" --no-deps pip
pip=("$scratch"/pip-*.whl)
[[ -d $WINEPREFIX ]] || windows winecfg -v win10
rm -rf "$work"/python/Lib/site-packages/acmotion*  # Under Wine, pip leaves most of an earlier one.
python "${pip[0]}/pip" --isolated install --quiet --no-compile --no-warn-script-location \
  --no-index --find-links "$scratch/wheels" "acmotion[parquet,7z]" "${tools[@]}"

acmotion=$work/python/Scripts/acmotion.exe
windows "$acmotion" --version | grep -F '(compiled)'

for capture in src/acmotion/data/demo.pcap ${ACMOTION_CAPTURES:+"$ACMOTION_CAPTURES"/retail-*.pcap}; do
  "$linux/acmotion" replay "$capture" --out "$scratch/linux.csv" >/dev/null 2>&1
  windows "$acmotion" replay "$capture" --out "$scratch/windows.csv" >/dev/null
  cmp "$scratch/linux.csv" "$scratch/windows.csv"
  echo "$capture: the same trace as on Linux"
done

(($#)) || set -- tests/scenario/test_conformance.py tests/playback tests/capture/test_parts.py \
  tests/batch tests/live tests/cli tests/support
# Now and then, Wine itself fails to start a process. Only that error earns a test another try.
python -m pytest -q -p no:cacheprovider --reruns 2 --only-rerun 'WinError 1359' "$@"
