#!/usr/bin/env bash
# Install the last commit from its git URL, then as a wheel. Each scores a model and trains, outside the checkout.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
python3 -m venv venv
source venv/bin/activate

use() {
    ivqa eval --model HuggingFaceTB/SmolVLM-256M-Instruct --limit 1 --out "$1/base"
    accelerate launch -m ivqa train --config cpu --bsi-steps 1 --steps 1 --set train_images=2 --out "$1/tuned"
    test -f "$1/base/results.json" -a -f "$1/tuned/adapter/adapter_model.safetensors"
}

pip install --quiet "git+file://$checkout"
use from-git
pip uninstall --quiet --yes ivqa
pip wheel --quiet --no-deps --wheel-dir dist "$checkout"
pip install --quiet dist/ivqa-*.whl
HF_HUB_OFFLINE=1 use from-wheel
echo "Both installs work."
