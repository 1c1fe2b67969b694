# The model's layers sharded over 2, 4, 8 or 16 GPUs:
#   accelerate launch --config_file train/accelerate/fsdp.yaml train/bsi_lora.py --config fsdp --out runs/fsdp
model: Qwen/Qwen3-VL-32B-Instruct
data: built-in@2
image_size: 512  # that of the renders; raise it for photos
dtype: bfloat16
gradient_checkpointing: true
images_per_step: 16
batch_size: 2
bsi_steps: 500
steps: 1000
mirror: true
learning_rate: 1.0e-4
connector_rate: 2.0e-5
checkpoint_every: 100
validate_every: 500
