#!/usr/bin/env bash
# Rehearses Windows: its builds of Node and Python, under Wine. test/outside/run.sh installs what this needs.
set -euo pipefail
cd "$(dirname "$0")/../../.."

rehearsal="$PWD/.outside/windows"
tools="$rehearsal/tools"
copy="$rehearsal/project"
as_windows_path() { echo "Z:${1//\//\\}"; }
export WINEPREFIX="$rehearsal/prefix" WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml="
export WINEPATH="$(as_windows_path "$tools");$(as_windows_path "$tools/Library/bin")"
mkdir -p "$rehearsal"
trap 'wineserver -k || true' EXIT

[ -f "$tools/node.exe" ] ||
  micromamba create --yes --quiet --prefix "$tools" --platform win-64 --channel conda-forge nodejs=20 python=3.12
if [ ! -d "$WINEPREFIX" ]; then
  wine winecfg -v win10
  x86_64-w64-mingw32-gcc -shared test/outside/windows/bcryptprimitives.c -ladvapi32 \
    -o "$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll"
fi

# A copy of the project, since its packages must be those for Windows.
rm -rf "$copy"
mkdir -p "$copy"
git ls-files -z --cached --others --exclude-standard | tar --null --ignore-failed-read -T - -c | tar -x -C "$copy"
(cd "$copy" && npm ci --os=win32 --cpu=x64 --ignore-scripts --prefer-offline --silent)

# Wine 8's cmd cannot read the launchers that npm writes.
launcher() { printf '@node "%%~dp0\\..\\%s" %%*\r\n' "$2" >"$copy/node_modules/.bin/$1.cmd"; }
launcher tsx 'tsx\dist\cli.mjs'
launcher vitest 'vitest\vitest.mjs'

# The earlier releases run on Linux, and leave folders for Windows to open.
npx tsx test/outside/windows/write-folders.ts "$copy/old-folders"

# Node under Wine cannot write to a Unix pipe, so its output goes through a file.
under_wine() {
  local status=0
  NODE_OPTIONS="--require $(as_windows_path "$copy/test/outside/windows/no-keep-alive.cjs")" NO_COLOR=1 npm_config_update_notifier=false \
    wine cmd /c "$@" </dev/null >"$rehearsal/output" 2>&1 || status=$?
  cat "$rehearsal/output"
  return $status
}
cd "$copy"
under_wine npm test
under_wine node node_modules/vitest/vitest.mjs run --project windows
