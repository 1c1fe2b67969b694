"""The inference engine: prefix caching, continuous batching and speculative decoding for any transformers VLM."""
