# The built-in benchmark. Whatever changes its pixels or its questions needs a new version.
name: rendered-people
version: 1
image_size: 512
images: {train: 7000, validation: 1000, test: 2000}
# The fingerprint of each of the first images' questions, to notice a machine that renders them otherwise.
first_images: {}
