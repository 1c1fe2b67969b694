# SmolVLM on a laptop, for three times as long as `cpu`:  ivqa train --config cpu_long --out runs/long
model: HuggingFaceTB/SmolVLM-256M-Instruct
image_size: 512
boxes: xyxy_100
train_images: 800
images_per_step: 2
bsi_steps: 320
lessons_per_image: 8
steps: 580
questions_per_image: 4
task_mix: {counting: 0.7, functional_class: 1.5, action: 1.3}
learning_rate: 6.0e-4
connector_rate: 2.5e-4
validate_every: 0
