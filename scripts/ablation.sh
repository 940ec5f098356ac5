#!/usr/bin/env bash
# The litchi paper's ablation. Prints a row for each variant: mIoU and mPA on the other scenes, then stalk
# recall, wood precision, cut recall and cut precision on the photos. SIZE holds the flags that size each run.
# Usage: scripts/ablation.sh TRAINING_SCENES OTHER_SCENES LABELLED_PHOTOS OUT
set -euo pipefail
training=$1 others=$2 photos=$3 out=$4
size=${SIZE:---width 0.0625 --side 128 --batch 6 --steps 2400 --rate 0.05}

figures() { # task, folder, model, then the names of the figures
  node "$(dirname "$0")/../dist/esm/cli/main.js" evaluate "$1" "$2" --model "$3" --split all --resamples 0 --json |
    node -p 'const { figures } = JSON.parse(fs.readFileSync(0, "utf8"));
      process.argv.slice(1).map((name) => figures[name].value?.toFixed(2) ?? "none").join(" | ")' "${@:4}"
}

for transfer in ${TRANSFER:-yes no}; do
  for variant in deeplab-drn:cross-entropy deeplab-drn:dice deeplab-drn:both deeplab-drn-ca:both; do
    network=${variant%:*} loss=${variant#*:}
    run=$out/$network-$loss-$transfer
    # shellcheck disable=SC2046,SC2086
    orchard-train fit --network "$network" --loss "$loss" $size --data "$training" --out "$run" \
      $([ "$transfer" = yes ] || echo --no-transfer)
    orchard-train export --checkpoint "$run/last.pt" --out "$run/model.onnx"
    rendered=$(figures segmentation "$others" "$run/model.onnx" mIoU mPA)
    real=$(figures litchi "$photos" "$run/model.onnx" stalkRecall woodPrecision cutRecall cutPrecision)
    echo "| $network | $loss | $transfer | $rendered | $real |"
  done
done
