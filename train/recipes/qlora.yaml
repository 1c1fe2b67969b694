# A 7B to 8B Qwen-VL in 4 bits on one GPU:
#   accelerate launch --config_file train/accelerate/one_gpu.yaml train/bsi_lora.py --config qlora --out runs/qlora
model: Qwen/Qwen3-VL-8B-Instruct
data: built-in@2
image_size: 512  # that of the renders; raise it for photos
quantize: 4bit
optimizer: paged_adamw_8bit
gradient_checkpointing: true
images_per_step: 8
batch_size: 2
bsi_steps: 800
steps: 1600
mirror: true
learning_rate: 2.0e-4
connector_rate: 2.0e-5
checkpoint_every: 100
validate_every: 400
validation_images: 200
