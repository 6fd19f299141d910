#!/usr/bin/env bash
# The product against tools and browsers that others wrote. It needs Debian, Python 3.10 or later, and micromamba.
set -euo pipefail
cd "$(dirname "$0")/../.."

command -v micromamba >/dev/null || { echo "Install micromamba, which fetches PowerShell and the tools for Windows." >&2; exit 1; }

packages=()
for program in firefox-esr:firefox-esr WebKitWebDriver:webkit2gtk-driver xvfb-run:xvfb xauth:xauth fpc:fp-compiler ip:iproute2 strace:strace \
  wine:wine x86_64-w64-mingw32-gcc:gcc-mingw-w64-x86-64-win32; do
  command -v "${program%:*}" >/dev/null || packages+=("${program#*:}")
done
python3 -c 'import ensurepip' 2>/dev/null || packages+=(python3-venv)
if [ "${#packages[@]}" -gt 0 ]; then
  as_root=()
  [ "$(id -u)" -eq 0 ] || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${packages[@]}" fonts-dejavu-core
fi

[ -d node_modules ] || npm ci
python3 -m venv .outside
.outside/bin/pip install --quiet --disable-pip-version-check -r test/outside/requirements.txt
[ -d .outside/powershell ] || micromamba create --yes --quiet --prefix "$PWD/.outside/powershell" --channel conda-forge powershell
export PATH="$PWD/.outside/bin:$PATH:$PWD/.outside/powershell/bin" DOTNET_ROOT="$PWD/.outside/powershell/lib/dotnet"
export POWERSHELL_TELEMETRY_OPTOUT=1 POWERSHELL_UPDATECHECK=Off AWS_EC2_METADATA_DISABLED=true

npm run synth
npx tsx -e 'import("./test/support/release.ts").then(({ builtRelease }) => builtRelease("1.2.0"))'
unshare --map-root-user --net bash -c 'ip link set lo up && npx vitest run --project outside test/outside/rehearsal.test.ts'
npx vitest run --project outside --exclude test/outside/rehearsal.test.ts
TEST_TABLE=moto npx vitest run --project quick test/lambdas test/promises
bash test/outside/windows/run.sh
