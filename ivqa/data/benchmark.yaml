# The built-in benchmark. Whatever changes its pixels or its questions needs a new version.
name: rendered-people
version: 1
image_size: 512
images: {train: 7000, validation: 1000, test: 2000}
# The fingerprint of each of the first images' questions, to notice a machine that renders them otherwise.
first_images:
  train: ["26ff54b8", "b53a9e3c", "00f75e97", "b7cba325", "507a3141", "fe8627fe", "815c5ddc", "c70893f3", "fb826dd4", "f96f7d7c", "16948b3b", "9e852881"]
  validation: ["28432b6b", "dd083d5b", "e9d62997", "bad17430", "23f8a18c", "2d48dd11", "f599ec48", "2044f59b"]
  test: ["f86276a7", "7639ac23", "d9036a21", "1f40fea0", "f8066e4d", "81409d46", "ded10e36", "6d3f9b92", "5ae2b4a2", "94a0d376", "c45ba9a8", "838ec4ac"]
