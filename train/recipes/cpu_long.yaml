# SmolVLM on a laptop, for about three times as long as `cpu`:  ivqa train --config cpu_long --out runs/long
model: HuggingFaceTB/SmolVLM-256M-Instruct
data: built-in@2
image_size: 512
boxes: cxcy_80_log_wh
train_images: 3200
images_per_step: 2
align_steps: 3000
bsi_steps: 1000
lessons_per_image: 7
steps: 2000
questions_per_image: 4
lessons_with_tasks: 3
intact_share: 0.2
task_mix: {counting: 0.7, functional_class: 1.5, action: 0.7}
optimizer: muon
learning_rate: 6.0e-4
connector_rate: 2.0e-5
validate_every: 0
checkpoint_every: 100
