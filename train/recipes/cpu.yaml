# SmolVLM on a laptop:  ivqa train --config cpu --out runs/cpu
model: HuggingFaceTB/SmolVLM-256M-Instruct
image_size: 512
boxes: xyxy_100
train_images: 300
images_per_step: 2
bsi_steps: 60
lessons_per_image: 5
steps: 240
questions_per_image: 4
learning_rate: 5.0e-4
connector_rate: 1.5e-4
validate_every: 0
