# A whole copy of the model on each of 2, 4, 8 or 16 GPUs:
#   accelerate launch --config_file train/accelerate/ddp.yaml train/bsi_lora.py --config ddp --out runs/ddp
model: Qwen/Qwen3-VL-8B-Instruct
data: built-in@2
image_size: 512  # that of the renders; raise it for photos
dtype: bfloat16
gradient_checkpointing: true
images_per_step: 16
batch_size: 4
bsi_steps: 500
steps: 1000
mirror: true
tower_lora: true
learning_rate: 2.0e-4
connector_rate: 2.0e-5
checkpoint_every: 100
validate_every: 250
validation_images: 200
