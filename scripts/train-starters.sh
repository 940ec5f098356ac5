#!/usr/bin/env bash
# Rebuilds the starter models, or the named one, into WORK/models. A second run resumes the first.
# Usage: scripts/train-starters.sh LABELLED_DRAGON_FRUIT_PHOTOS WORK [NETWORK]
set -euo pipefail
labelled=$(realpath "$1")
cli=$(realpath "$(dirname "$0")/../dist/esm/cli/main.js")
mkdir -p "$2"
cd "$2"

credit='Dragon Fruit Maturity Detection and Quality Grading Dataset (Khatun, Nirob, Bishshash and Uddin; Mendeley Data, doi:10.17632/2jpzbx8tm6.1; CC BY 4.0), 288 photos, model-labelled'

make_data() {
  case $1 in
    photos) node "$cli" prepare "$labelled" --out photos --val-share 0.1 --credit "$credit" ;;
    dragon) orchard-train render dragon-fruit --count 2500 --photos photos --out dragon ;;
    litchi) orchard-train render litchi --count 3000 --photos photos --out litchi ;;
    decoys) orchard-train render decoys --count 500 --out decoys ;;
  esac
}

for network in ${3:-dragon-fruit-detector dragon-fruit-segmenter dragon-fruit-classifier litchi-segmenter}; do
  case $network in
    litchi-segmenter) data=(litchi) caution=1 ;;
    dragon-fruit-classifier) data=(photos dragon) caution=0 ;;
    *) data=(photos dragon litchi decoys) caution=0 ;;
  esac
  for name in photos "${data[@]}"; do [ -f "$name/dataset.json" ] || make_data "$name"; done
  orchard-train fit --network "$network" --data "${data[@]}" --out "runs/$network"
  orchard-train export --checkpoint "runs/$network/best.pt" --caution "$caution" --out "models/$network.onnx"
done
