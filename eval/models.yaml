# For eval/models.py. Each model takes the fields of ivqa.ModelSettings; `shared` takes the keywords of ivqa.evaluate.
shared:
  limit: 200
models:
  smolvlm-256m: {model: HuggingFaceTB/SmolVLM-256M-Instruct}
  smolvlm-500m: {model: HuggingFaceTB/SmolVLM-500M-Instruct}
