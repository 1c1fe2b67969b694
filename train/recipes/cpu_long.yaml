# SmolVLM on a laptop, for about twice as long as `cpu`:  ivqa train --config cpu_long --out runs/long
model: HuggingFaceTB/SmolVLM-256M-Instruct
data: built-in@2
image_size: 512
boxes: cxcy_80_log_wh
train_images: 2000
images_per_step: 2
align_steps: 2500
bsi_steps: 600
lessons_per_image: 7
steps: 1400
questions_per_image: 4
lessons_with_tasks: 3
task_mix: {counting: 0.7, functional_class: 1.5, action: 0.7}
optimizer: muon
learning_rate: 6.0e-4
connector_rate: 2.0e-5
validate_every: 0
checkpoint_every: 100
