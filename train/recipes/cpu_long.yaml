# SmolVLM on a laptop, primed, for five times as long as `cpu`:  ivqa train --config cpu_long --out runs/long
model: HuggingFaceTB/SmolVLM-256M-Instruct
image_size: 512
boxes: xyxy_100
train_images: 800
images_per_step: 2
priming_steps: 1400
bsi_steps: 150
lessons_per_image: 5
steps: 560
questions_per_image: 4
task_mix: {device_grounding: 4, counting: 0.7, functional_class: 2, action: 0.8, description: 0.7, instruction: 0.7}
lora_rank: 32
lora_alpha: 32
learning_rate: 6.0e-4
connector_rate: 5.0e-5
validate_every: 0
