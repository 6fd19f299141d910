#!/usr/bin/env bash
# Scores a small real model through llama.cpp's server, and repeats the run that docs/arena.md shows.
# It needs micromamba and Python 3, and keeps all that it fetches and writes in the folder that it is given.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
mkdir -p "${1:-.real-model}"
cd "${1:-.real-model}"

MODEL=SmolLM2-360M-Instruct
PORT=${PORT:-8080}

[ -x llama/bin/llama-server ] || micromamba create -qy -p "$PWD/llama" -c conda-forge llama.cpp
[ -x python/bin/inspect ] || { python3 -m venv python && python/bin/pip -q install gguf safetensors huggingface_hub inspect-ai openai; }
[ -f $MODEL.gguf ] || python/bin/python "$root/scripts/real-model/to_gguf.py" "HuggingFaceTB/$MODEL" $MODEL.gguf

llama/bin/llama-server -m $MODEL.gguf --alias $MODEL --host 127.0.0.1 --port "$PORT" -c 1024 -np 1 -t "${THREADS:-2}" >llama.log 2>&1 &
llama=$!
node "$root/dist/cli/main.js" serve --port 0 --data data >server.log &
trap "kill $llama $!" EXIT
curl -sf --retry 60 --retry-all-errors --retry-delay 1 "http://127.0.0.1:$PORT/health" >/dev/null

command=(node "$root/dist/cli/main.js")
arena=("${command[@]}" arena --url "http://127.0.0.1:$PORT/v1" --model $MODEL --seed december --stream --concurrency 1
  --length 3 --base 4 --max-guesses 8 --param 'grammar=root ::= "GUESS: " [0-3]{3}')
rm -f ./*.jsonl

echo "== Killed midway, resumed, and grown from 10 games to 20"
"${arena[@]}" --games 10 --out run.jsonl &
until grep -qs '"game":5' run.jsonl; do kill -0 $! && sleep 1; done
kill -9 $!
wait $! || true
"${arena[@]}" --games 10 --out run.jsonl >/dev/null
"${arena[@]}" --games 20 --out run.jsonl
"${command[@]}" compare run.jsonl --format html --turns turns.csv >report.html

echo "== The deduction task"
"${arena[@]}" --task deduce --max-guesses 1 --games 30 --out deduce.jsonl

echo "== A conversation that outgrows the context"
overflow=("${arena[@]}" --conversation --length 5 --param 'grammar=root ::= "GUESS: " [0-3]{5}' --games 1 --out overflow.jsonl)
if "${overflow[@]}"; then echo "The context did not overflow" >&2 && exit 1; fi
"${overflow[@]}" --skip-failed

echo "== The same model under Inspect"
cp "$root/examples/inspect_task.py" .
LLAMA_BASE_URL="http://127.0.0.1:$PORT/v1" LLAMA_API_KEY=none python/bin/inspect eval inspect_task.py --display plain \
  --model openai-api/llama/$MODEL --max-tokens 60 --max-connections 1 \
  -T games=2 -T max_guesses=2 -T seed=december -T "server=$(grep -om1 'http://[0-9.:]*' server.log)"
